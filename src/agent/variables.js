// Reports the watched variables that have changed.
'use strict';

const { events } = require('../events/events.json');
const { preview } = require('./preview');
const { isHugeString, isPlainInteger } = require('./primitives');
const { isObject } = require('./properties');
const { hold, emitText } = require('./sink');
const { Sketch } = require('./sketch');

const INTEGER = events.integer.code;
const VALUE = events.value.code;

/** Stands for an object, which can change while it stays the same, a huge string, and 0 and -0, which `===` confuses. */
const LOOK_AGAIN = {};

/** By binding, the primitive that was last reported, or else LOOK_AGAIN. @type {unknown[]} */
const reported = [LOOK_AGAIN];
/** By binding, the text that was last reported. An integer needs none, and leaves one of the next two. */
const texts = [''];
const ZERO = '0';
const OTHER_INTEGER = '1';
/** By binding. @type {(InstanceType<typeof Sketch> | null)[]} */
const sketches = [null];

function addBinding() {
  const binding = reported.length;
  reported[binding] = LOOK_AGAIN;
  texts[binding] = '';
  sketches[binding] = null;
}

/**
 * @param {number} binding
 * @param {string} text empty for a variable that is not initialised
 */
function reportText(binding, text) {
  if (texts[binding] !== text) emitText(VALUE, text, binding);
  texts[binding] = text;
  reported[binding] = LOOK_AGAIN;
}

/**
 * @param {number} binding
 * @param {number} value
 */
function reportInteger(binding, value) {
  if (value !== 0 || texts[binding] !== ZERO) hold(INTEGER, binding, value);
  texts[binding] = value === 0 ? ZERO : OTHER_INTEGER;
  reported[binding] = value === 0 ? LOOK_AGAIN : value;
}

/**
 * @param {number} binding
 * @param {unknown} value
 */
function reportValue(binding, value) {
  if (isPlainInteger(value)) {
    reportInteger(binding, value);
  } else if (isObject(value)) {
    reportText(binding, preview(value, sketches[binding] || (sketches[binding] = new Sketch())));
  } else {
    reportText(binding, preview(value));
    if (value !== 0 && !isHugeString(value)) reported[binding] = value;
  }
}

/** @param {number} binding */
function reportUninitialised(binding) {
  reportText(binding, '');
}

module.exports = { reported, addBinding, reportValue, reportUninitialised };
