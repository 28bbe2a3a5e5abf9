// How a preview words a primitive or a key. Each function is a Wording; see sketch.js.
'use strict';

const { HIDDEN, redact, redactNumber, isSecretNumber } = require('./secrets');

const { is } = Object;
const { call } = Function.prototype;
const slice = call.bind(String.prototype.slice);
const includes = call.bind(String.prototype.includes);
const symbolText = call.bind(Symbol.prototype.toString);
/** Writing out a larger one takes longer than a step should. */
const HUGE_BIGINT = 1e300;
/** V8 copies all the pieces of a joined string before it gives out one letter. */
const HUGE_STRING = 10000;

/** @typedef {import('./sketch').Wording} Wording */

/**
 * Only its length is read: not even a comparison with the last is quick.
 * @param {unknown} value
 */
function isHugeString(value) {
  return typeof value === 'string' && value.length > HUGE_STRING;
}

/** @type {Wording} */
const quote = (whole, room) => {
  const text = redact(whole, room);
  if (text === HIDDEN) return HIDDEN;
  if (!includes(text, '\n') && !includes(text, "'") && !includes(text, '\\')) return `'${text}'`;
  let quoted = '';
  for (let i = 0; i < text.length && i < room; i++) {
    const letter = text[i];
    quoted += letter === '\n' ? '\\n' : letter === "'" || letter === '\\' ? `\\${letter}` : letter;
  }
  return `'${quoted}'`;
};

/** @type {Wording} */
const primitive = (value, room) => {
  if (typeof value === 'number') return is(value, -0) ? '-0' : redactNumber(value);
  if (typeof value === 'string') return isHugeString(value) ? `String(${value.length})` : quote(value, room);
  if (typeof value === 'symbol') return `Symbol(${redact(slice(symbolText(value), 'Symbol('.length, -1), room)})`;
  if (typeof value !== 'bigint') return `${value}`;
  return value > HUGE_BIGINT || value < -HUGE_BIGINT ? 'BigInt' : `${redact(`${value}`, room)}n`;
};

/** @type {Wording} */
const firstKey = (key, room) => `${redact(key, room)}: `;

/** @type {Wording} */
const laterKey = (key, room) => `, ${firstKey(key, room)}`;

/**
 * Whether the number itself can be recorded, with no preview.
 * @param {unknown} value
 * @returns {value is number}
 */
function isPlainInteger(value) {
  return typeof value === 'number' && (value | 0) === value && (value !== 0 || 1 / value > 0) && !isSecretNumber(value);
}

module.exports = { primitive, isHugeString, firstKey, laterKey, isPlainInteger };
