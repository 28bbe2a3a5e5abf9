// Recognises the values of environment variables, which a recording must not hold.
'use strict';

const { environment } = require('./introspection');

const { apply } = Reflect;
const { includes, slice } = String.prototype;

/** Shorter values, such as "1", are too common to mean anything. */
const MIN_EQUAL = 4;
const MIN_CONTAINED = 8;

/** @type {Record<string, true | undefined>} */
const exact = Object.create(null);
/** @type {string[]} */
const contained = [];
let longest = 0;
/** @type {number[]} */
const numbers = [];

for (const value of Object.values(environment)) {
  if (value === undefined || value.length < MIN_EQUAL) continue;
  exact[value] = true;
  if (value.length >= MIN_CONTAINED) contained.push(value);
  longest = Math.max(longest, value.length);
  if (`${Number(value)}` === value) numbers.push(Number(value));
}

/**
 * @param {string} text
 * @param {number} shown how much of its start will be shown; what lies beyond cannot leak
 */
function isSecret(text, shown) {
  if (text.length < MIN_EQUAL) return false;
  if (text.length <= longest && exact[text]) return true;
  const reach = apply(slice, text, [0, shown + longest]);
  for (let i = 0; i < contained.length; i++) {
    if (contained[i].length <= reach.length && apply(includes, reach, [contained[i]])) return true;
  }
  return false;
}

/** @param {number} number */
function isSecretNumber(number) {
  for (let i = 0; i < numbers.length; i++) if (numbers[i] === number) return true;
  return false;
}

module.exports = { isSecret, isSecretNumber };
