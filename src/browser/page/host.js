// What the shared agent modules need from a runtime. It takes the place of src/agent/host.js.
'use strict';

const { enums } = require('../../events/events.json');
const outbox = require('./outbox');

/**
 * @typedef {object} Settings
 * @property {string} name What to call the program.
 * @property {string} source The text of its main file.
 * @property {string} url Where the page is.
 * @property {string} script Where the main file is, unless it is the page itself; else empty.
 * @property {string} [moduleType] "commonjs" or "module", to override the choice.
 * @property {string[]} clicks Selectors.
 * @property {number} maxSteps
 * @property {number} maxBytes
 */

const { registers, frames, asleep } = outbox;
const FIELDS = enums.shared.fields;

/** @param {string} [text] */
function send(text) {
  const code = registers[enums.shared.kind];
  const fields = [];
  for (let i = 0; i < outbox.fieldCounts[code]; i++) fields[i] = registers[FIELDS + i];
  host.observe(code, fields[0]);
  outbox.put(code, fields, text);
}

const host = {
  inPage: true,
  settings: /** @type {Settings} */ ({}),
  /** Sees each of the tracer's events before it is recorded. @type {(code: number, first: number) => void} */
  observe() {},
  probe: {
    registers: registers.buffer, frames: frames.buffer, asleep: asleep.buffer,
    emit: send, emitText: send, pause() {}, resume() {},
  },
};

module.exports = host;
