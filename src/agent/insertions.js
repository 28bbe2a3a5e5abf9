// Text added to a program, and the way back to what its author wrote.
'use strict';

const { apply } = Reflect;
const { indexOf, slice } = String.prototype;

/** The script-scope constant through which rewritten code reaches the tracer. */
const TRACER = '$ls$';
/** Both marks are whitespace to JavaScript, so added text can be cut out without a map. */
const OPEN = '\v\f';
const CLOSE = '\f\v';

/**
 * @typedef {object} Insertion
 * @property {number} offset in the original text
 * @property {number} order Of two at one offset, the earlier one stands first.
 * @property {string} text It may be filled in later, or stay empty.
 *
 * @typedef {object} Rewritten
 * @property {string} code
 * @property {number[]} offsets where each run of added text stands in the original
 * @property {number[]} ends where it ends in `code`
 */

/**
 * @param {string} source
 * @param {Insertion[]} insertions
 * @returns {Rewritten}
 */
function insertAll(source, insertions) {
  insertions.sort((a, b) => a.offset - b.offset || a.order - b.order);
  /** @type {Rewritten} */
  const result = { code: '', offsets: [], ends: [] };
  let copied = 0;
  for (let i = 0; i < insertions.length; ) {
    const { offset } = insertions[i];
    let text = '';
    while (i < insertions.length && insertions[i].offset === offset) text += insertions[i++].text;
    if (text === '') continue;
    result.code += source.slice(copied, offset) + OPEN + text + CLOSE;
    result.offsets.push(offset);
    result.ends.push(result.code.length);
    copied = offset;
  }
  result.code += source.slice(copied);
  return result;
}

/** @param {string} code a whole function's */
function isRewritten(code) {
  return apply(indexOf, code, [TRACER]) >= 0;
}

/**
 * @param {string} code Any stretch of rewritten code; an arrow function's ends inside an insertion.
 * @returns {string} the same stretch as its author wrote it
 */
function strip(code) {
  let text = '';
  for (let from = 0; ; ) {
    const open = apply(indexOf, code, [OPEN, from]);
    if (open < 0) return text + apply(slice, code, [from]);
    text += apply(slice, code, [from, open]);
    const close = apply(indexOf, code, [CLOSE, open + OPEN.length]);
    if (close < 0) return text;
    from = close + CLOSE.length;
  }
}

/**
 * @param {number[]} sorted
 * @param {number} limit
 * @returns {number} how many are at most `limit`
 */
function countUpTo(sorted, limit) {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * @param {Rewritten} rewritten
 * @param {number} position in its code; one inside added text maps to where that was added
 */
function originalOffset({ offsets, ends }, position) {
  const passed = countUpTo(ends, position);
  const offset = passed === 0 ? position : offsets[passed - 1] + position - ends[passed - 1];
  return passed < offsets.length && offset > offsets[passed] ? offsets[passed] : offset;
}

module.exports = { TRACER, insertAll, isRewritten, strip, originalOffset };
