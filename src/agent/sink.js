// The agent's one way out: numbers go into shared registers, and the probe encodes them.
'use strict';

const { probe, inPage } = require('./host');
const { events, enums } = require('../events/events.json');

const registers = new Int32Array(probe.registers);
/** Two numbers for each frame, its function's site and where it stands. Row 0 is no frame. */
const frames = new Int32Array(probe.frames);
/** Nonzero for each site that a fold passes in silence. The probe clears it when it unfolds. */
const asleep = new Uint8Array(probe.asleep);

const send = probe.emit;
const sendText = probe.emitText;
const { kind: KIND, fields: FIRST, place: PLACE, held_count: HELD_COUNT, held: HELD } = enums.shared;
const SECOND = FIRST + 1;
const THIRD = FIRST + 2;
const FOURTH = FIRST + 3;
const AT = events.at.code;

const { apply } = Reflect;
const NO_ARGUMENTS = /** @type {[]} */ ([]);

/** @type {(() => void) | null} */
let deferred = null;

/**
 * Runs `report` just before the next event: some facts can be read only after their hook returns.
 * @param {() => void} report
 */
function defer(report) {
  if (deferred !== null) runDeferred();
  deferred = report;
}

function runDeferred() {
  if (deferred === null) return;
  const report = deferred;
  deferred = null;
  // Called directly, V8 would compile a copy of it into every function that reports anything.
  apply(report, undefined, NO_ARGUMENTS);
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
  registers[FIRST] = a;
  registers[SECOND] = b;
  registers[THIRD] = c;
  registers[FOURTH] = d;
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
  registers[FIRST] = field;
  send();
}

/**
 * Saves a call to the probe: the event goes with the next. There is room for only a few, and no check.
 * @param {number} code
 * @param {number} a
 * @param {number} b
 */
function hold(code, a, b) {
  if (deferred !== null) runDeferred();
  const count = registers[HELD_COUNT];
  const row = HELD + count;
  registers[row] = code;
  registers[row + 1] = a;
  registers[row + 2] = b;
  registers[HELD_COUNT] = count + 3;
}

/**
 * An `at` event without a call to the probe, for when no call has been made since the last event.
 * @param {number} site
 */
function holdPlace(site) {
  registers[PLACE] = site;
}

/**
 * For events with more than four fields.
 * @param {number} code
 * @param {number[]} fields
 */
function emitFields(code, fields) {
  runDeferred();
  registers[KIND] = code;
  for (let i = 0; i < fields.length; i++) registers[FIRST + i] = fields[i];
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
  registers[FIRST] = a;
  registers[SECOND] = b;
  registers[THIRD] = c;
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
  // A page dates microtasks by its events, so there none can wait.
  hold: inPage ? emit : hold,
  holdPlace: inPage ? (/** @type {number} */ site) => emit(AT, site) : holdPlace,
  /** Calls between `pause` and `resume` are our own work, and cost nothing on the loop's clock. */
  pause: probe.pause,
  resume: probe.resume,
};
