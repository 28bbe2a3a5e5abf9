// Recognises the values of environment variables, which a recording must not hold.
'use strict';

const { environment } = require('./introspection');

const { apply } = Reflect;
const { create } = Object;
const { indexOf, slice } = String.prototype;

const HIDDEN = '<hidden>';

/** Shorter values, such as "1", are too common to mean anything. */
const MIN_EQUAL = 4;
const MIN_CONTAINED = 8;

/** @type {Set<string>} */
const exact = new Set();
const isSecret = exact.has.bind(exact);
/** @type {Set<number>} */
const numbers = new Set();
/** Shortest first. @type {string[]} */
const contained = [];
let longest = 0;
let someFitInNumbers = false;

for (const value of Object.values(environment)) {
  if (value === undefined || value.length < MIN_EQUAL) continue;
  exact.add(value);
  if (value.length >= MIN_CONTAINED) contained.push(value);
  longest = Math.max(longest, value.length);
  if (Number.isNaN(Number(value))) continue;
  if (value.length >= MIN_CONTAINED) someFitInNumbers = true;
  if (`${Number(value)}` === value) numbers.add(Number(value));
}
contained.sort((a, b) => a.length - b.length);

/**
 * @param {string} text
 * @param {number} shown how much of its start will be shown
 * @returns {string} that start and one character more, with HIDDEN for each secret that begins in it
 */
function redact(text, shown) {
  if (text.length >= MIN_EQUAL && text.length <= longest && isSecret(text)) return HIDDEN;
  if (text.length < MIN_CONTAINED) return text;
  const reach = apply(slice, text, [0, shown + longest + 1]);
  /** By offset, where the longest secret that begins there ends. @type {Record<number, number> | null} */
  let ends = null;
  for (let i = 0; i < contained.length && contained[i].length <= reach.length; i++) {
    const secret = contained[i];
    for (let at = -1; (at = apply(indexOf, reach, [secret, at + 1])) >= 0;) {
      ends = ends || /** @type {Record<number, number>} */ (create(null));
      if (!(ends[at] > at + secret.length)) ends[at] = at + secret.length;
    }
  }
  if (ends === null) return apply(slice, text, [0, shown + 1]);
  let kept = '';
  let hiddenUntil = 0;
  let at = 0;
  for (; at < text.length && (at <= shown || at < hiddenUntil); at++) {
    if (at >= hiddenUntil) kept += ends[at] > 0 ? HIDDEN : text[at];
    if (ends[at] > hiddenUntil) hiddenUntil = ends[at];
  }
  return at < text.length ? `${kept}...` : kept;
}

/** @type {(value: number) => boolean} */
const isSecretNumber = numbers.size === 0 ? () => false : numbers.has.bind(numbers);

/** @param {number} value */
function redactNumber(value) {
  if (someFitInNumbers) return redact(`${value}`, Infinity);
  return isSecretNumber(value) ? HIDDEN : `${value}`;
}

module.exports = { HIDDEN, redact, redactNumber, isSecretNumber };
