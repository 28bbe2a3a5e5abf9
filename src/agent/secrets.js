// Recognises the values of environment variables, which a recording must not hold.
'use strict';

const { environment } = require('./introspection');

const { create } = Object;
const { call } = Function.prototype;
const indexOf = call.bind(String.prototype.indexOf);
const slice = call.bind(String.prototype.slice);

const HIDDEN = '<hidden>';

/** Shorter values, such as "1", are too common to mean anything. */
const MIN_EQUAL = 4;
const MIN_CONTAINED = 8;

/** @type {Set<string>} */
const exact = new Set();
const isSecret = exact.has.bind(exact);
/** @type {number[]} */
const numbers = [];
/** Those of `contained` that the text of a number can hold. @type {string[]} */
const numerals = [];
/** Shortest first. @type {string[]} */
const contained = [];
let longest = 0;

for (const value of Object.values(environment)) {
  if (value === undefined || value.length < MIN_EQUAL) continue;
  exact.add(value);
  if (value.length >= MIN_CONTAINED) contained.push(value);
  longest = Math.max(longest, value.length);
  if (Number.isNaN(Number(value))) continue;
  if (value.length >= MIN_CONTAINED) numerals.push(value);
  if (`${Number(value)}` === value) numbers.push(Number(value));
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
  const reach = slice(text, 0, shown + longest + 1);
  /** By offset, where the longest secret that begins there ends. @type {Record<number, number> | null} */
  let ends = null;
  for (let i = 0; i < contained.length && contained[i].length <= reach.length; i++) {
    const secret = contained[i];
    for (let at = -1; (at = indexOf(reach, secret, at + 1)) >= 0;) {
      ends = ends || /** @type {Record<number, number>} */ (create(null));
      if (!(ends[at] > at + secret.length)) ends[at] = at + secret.length;
    }
  }
  if (ends === null) return slice(text, 0, shown + 1);
  let kept = '';
  let hiddenUntil = 0;
  let at = 0;
  for (; at < text.length && (at <= shown || at < hiddenUntil); at++) {
    if (at >= hiddenUntil) kept += ends[at] > 0 ? HIDDEN : text[at];
    if (ends[at] > hiddenUntil) hiddenUntil = ends[at];
  }
  return at < text.length ? `${kept}...` : kept;
}

/** @param {number} value */
function isSecretNumber(value) {
  for (let i = 0; i < numbers.length; i++) if (numbers[i] === value) return true;
  return false;
}

/** @param {number} value */
function redactNumber(value) {
  const text = `${value}`;
  for (let i = 0; i < numerals.length; i++) if (indexOf(text, numerals[i]) >= 0) return redact(text, text.length);
  return isSecretNumber(value) ? HIDDEN : text;
}

module.exports = { HIDDEN, redact, redactNumber, isSecretNumber };
