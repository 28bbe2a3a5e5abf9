// Reports the watched variables that have changed.
'use strict';

const { events } = require('../events/events.json');
const { isPlainInteger, preview } = require('./preview');
const { hold, emitText } = require('./sink');

const { is } = Object;
const INTEGER = events.integer.code;
const VALUE = events.value.code;

/** What was reported for an object, which can change while it stays the same. It equals no value. */
class Shown {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }
}
const UNINITIALISED = new Shown('');

/** By binding, the primitive that was last reported, or else a Shown. @type {unknown[]} */
const reported = [UNINITIALISED];

function addBinding() {
  reported[reported.length] = UNINITIALISED;
}

/**
 * @param {number} binding
 * @param {string} text empty for a variable that is not initialised
 */
function reportText(binding, text) {
  const last = /** @type {Shown | null} */ (reported[binding]);
  if (typeof last === 'object' && last !== null && last.text === text) return;
  emitText(VALUE, text, binding);
  reported[binding] = new Shown(text);
}

/**
 * @param {number} binding
 * @param {unknown} value
 */
function reportValue(binding, value) {
  if (isPlainInteger(value)) {
    hold(INTEGER, binding, value);
    reported[binding] = value;
    return;
  }
  reportText(binding, preview(value));
  // Compared with `===`, NaN would always seem to have changed, and -0 would pass for 0.
  if (typeof value !== 'object' && typeof value !== 'function' && !is(value, NaN) && value !== 0) reported[binding] = value;
}

/** @param {number} binding */
function reportUninitialised(binding) {
  reportText(binding, '');
}

module.exports = { reported, addBinding, reportValue, reportUninitialised };
