// Reports the watched variables that have changed.
'use strict';

const { events } = require('../events/events.json');
const { preview } = require('./preview');
const { isSecretNumber } = require('./secrets');
const { emit, emitText } = require('./sink');

const { is } = Object;

/** By binding, what was last reported: an integer, or a preview. @type {Record<number, string | number>} */
const shown = Object.create(null);
/** By binding, the string behind that preview, which saves making it again. @type {Record<number, string | null>} */
const strings = Object.create(null);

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
  strings[binding] = null;
  reportText(binding, '');
}

/**
 * @param {number} binding
 * @param {unknown} value
 */
function reportValue(binding, value) {
  if (typeof value === 'string' && value === strings[binding]) return;
  if (typeof value !== 'number' || !is(value | 0, value) || isSecretNumber(value)) {
    reportText(binding, preview(value));
  } else if (shown[binding] !== value) {
    emit(events.integer.code, binding, value);
    shown[binding] = value;
  }
  strings[binding] = typeof value === 'string' ? value : null;
}

module.exports = { reportValue, reportUninitialised };
