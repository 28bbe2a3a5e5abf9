// V8 quotes a function in some errors, such as "… could not be cloned", and takes the rewritten text.
// This puts the author's in its place wherever an error reaches the program.
'use strict';

const { isRewritten, originalOffset, strip } = require('./insertions');
const { types } = require('./introspection');
const { bare, errorText, isObject } = require('./properties');

/** Of a longer function, V8 quotes only the two ends. */
const LONGEST_WHOLE = 128;
const HEAD = 111;
const GAP = '...<omitted>...';
const TAIL = 2;

const { defineProperty } = Reflect;
const { isProxy } = types;
const { call } = Function.prototype;
const indexOf = call.bind(String.prototype.indexOf);
const slice = call.bind(String.prototype.slice);

/**
 * @typedef {object} File
 * @property {string} script
 * @property {import('./insertions').Rewritten} rewritten
 * @property {{start: number, end: number}[]} spans of its functions and classes
 */

/** @type {File[]} */
const files = [];

/** @param {File} file */
function noteFile(file) {
  files[files.length] = file;
}

/**
 * @param {string} head the start of a rewritten function
 * @returns {string | undefined} how V8 would quote the author's, if it is one of the program's
 */
function quotationFrom(head) {
  for (let i = 0; i < files.length; i++) {
    const { script, rewritten, spans } = files[i];
    const position = indexOf(rewritten.code, head);
    if (position < 0) continue;
    const start = originalOffset(rewritten, position);
    // A method's span begins before its `static`.
    let span = { start: -1, end: start };
    for (let k = 0; k < spans.length; k++) if (spans[k].start <= start && spans[k].start > span.start) span = spans[k];
    const text = slice(script, start, span.end);
    return text.length > LONGEST_WHOLE ? slice(text, 0, HEAD) + GAP + slice(text, -TAIL) : text;
  }
  return undefined;
}

/** @param {string} message */
function withAuthorsText(message) {
  const gap = indexOf(message, GAP);
  const quotation = gap >= HEAD ? quotationFrom(slice(message, gap - HEAD, gap)) : undefined;
  if (quotation !== undefined) return slice(message, 0, gap - HEAD) + quotation + slice(message, gap + GAP.length + TAIL);
  return isRewritten(message) ? strip(message) : message;
}

/**
 * @param {any} error anything thrown
 * @returns {any} the same
 */
function restoreMessage(error) {
  if (!isObject(error) || isProxy(error)) return error;
  const message = errorText(error, 'message');
  const value = withAuthorsText(message);
  if (value !== message) defineProperty(error, 'message', bare({ value, writable: true, configurable: true }));
  return error;
}

module.exports = { noteFile, restoreMessage };
