// The agent's one way out: numbers go into shared registers, and the probe encodes them.
'use strict';

const { probe } = require('./host');
const { events, enums } = require('../events/events.json');

const registers = new Int32Array(probe.registers);
/** Two numbers for each frame, its function's site and where it stands. Row 0 is no frame. */
const frames = new Int32Array(probe.frames);
/** Nonzero for each site that a fold passes in silence. The probe clears it when it unfolds. */
const asleep = new Uint8Array(probe.asleep);

const send = probe.emit;
const sendText = probe.emitText;
const KIND = enums.shared.kind;
const FIELDS = enums.shared.fields;

/** @type {(() => void) | null} */
let deferred = null;

/**
 * Runs `report` just before the next event: some facts can be read only after their hook returns.
 * @param {() => void} report
 */
function defer(report) {
  runDeferred();
  deferred = report;
}

function runDeferred() {
  if (deferred === null) return;
  const report = deferred;
  deferred = null;
  report();
}

/**
 * @param {number} code
 * @param {number} [a]
 * @param {number} [b]
 * @param {number} [c]
 * @param {number} [d]
 */
function emit(code, a = 0, b = 0, c = 0, d = 0) {
  if (deferred !== null) runDeferred();
  registers[KIND] = code;
  registers[FIELDS] = a;
  registers[FIELDS + 1] = b;
  registers[FIELDS + 2] = c;
  registers[FIELDS + 3] = d;
  send();
}

/**
 * For the commonest events, which have one field.
 * @param {number} code
 * @param {number} field
 */
function emitOne(code, field) {
  if (deferred !== null) runDeferred();
  registers[KIND] = code;
  registers[FIELDS] = field;
  send();
}

/**
 * For events with more than four fields.
 * @param {number} code
 * @param {number[]} fields
 */
function emitFields(code, fields) {
  runDeferred();
  registers[KIND] = code;
  for (let i = 0; i < fields.length; i++) registers[FIELDS + i] = fields[i];
  send();
}

/**
 * @param {number} code
 * @param {string} text
 * @param {number} [a]
 * @param {number} [b]
 * @param {number} [c]
 */
function emitText(code, text, a = 0, b = 0, c = 0) {
  if (deferred !== null) runDeferred();
  registers[KIND] = code;
  registers[FIELDS] = a;
  registers[FIELDS + 1] = b;
  registers[FIELDS + 2] = c;
  sendText(text);
}

/** @type {Record<string, number | undefined>} */
const stringIds = Object.create(null);
let stringCount = 0;

/**
 * @param {string} text
 * @returns {number} its id in the recording's string table; 0 for the empty string
 */
function intern(text) {
  if (text === '') return 0;
  let id = stringIds[text];
  if (id === undefined) {
    emitText(events.string.code, text);
    id = stringIds[text] = ++stringCount;
  }
  return id;
}

module.exports = {
  registers, frames, asleep, defer, runDeferred, emit, emitOne, emitFields, emitText, intern,
  /** Calls between `pause` and `resume` are our own work, and cost nothing on the loop's clock. */
  pause: probe.pause,
  resume: probe.resume,
};
