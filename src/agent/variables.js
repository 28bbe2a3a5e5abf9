// Reports the watched variables that have changed.
'use strict';

const { events } = require('../events/events.json');
const { preview } = require('./preview');
const { isSecretNumber } = require('./secrets');
const { emit, emitText } = require('./sink');

/** By binding, what was last reported: an integer, or a preview. @type {Record<number, string | number>} */
const shown = Object.create(null);
/** By binding, the primitive behind that, which saves looking at it again; else NaN. @type {unknown[]} */
const unchanged = [undefined];
const INTEGER = events.integer.code;

/**
 * @param {number} binding
 * @param {string} text empty for a variable that is not initialised
 */
function reportText(binding, text) {
  if (text === (shown[binding] === undefined ? '' : shown[binding])) return;
  emitText(events.value.code, text, binding);
  shown[binding] = text;
}

/** @param {number} binding */
function reportUninitialised(binding) {
  unchanged[binding] = NaN;
  reportText(binding, '');
}

/**
 * @param {number} binding
 * @param {unknown} value
 */
function reportValue(binding, value) {
  if (typeof value !== 'number' || (value | 0) !== value || (value === 0 && 1 / value < 0) || isSecretNumber(value)) {
    reportText(binding, preview(value));
  } else if (shown[binding] !== value) {
    emit(INTEGER, binding, value);
    shown[binding] = value;
  }
  unchanged[binding] = typeof value === 'object' || typeof value === 'function' ? NaN : value;
}

module.exports = { unchanged, reportValue, reportUninitialised };
