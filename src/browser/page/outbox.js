// Events on their way to the recorder, and the markers that date microtasks.
//
// A browser does not say when a microtask is queued. So each event also puts a marker, a job that
// does nothing, in the real queue. The queue is first in, first out: a job that runs after n markers
// was queued after n events. Events are held until no job can still be dated before them.
'use strict';

const { events, enums } = require('../../events/events.json');

/** Markers that follow the last event one by one, to outlast jobs that the browser keeps to itself. */
const TRAILING_MARKERS = 32;
const EVENTS_A_BATCH = 20000;
const BATCH_LENGTH = 1 << 20;
/** A report costs more than a short task, so those beyond this many wait for the recorder's next poll. */
const REPORTS_A_POLL = 8;
const BINDING = '$ls$send';

const { apply } = Reflect;
const { stringify } = JSON;
const { toWellFormed } = /** @type {any} */ (String.prototype);
const { slice } = Array.prototype;
const now = performance.now.bind(performance);
const binding = /** @type {any} */ (window)[BINDING] || (() => {});
Reflect.deleteProperty(window, BINDING);
/** Without a constructor, `then` asks nothing that the program could have patched. */
const enqueue = Promise.prototype.then.bind(Object.defineProperty(Promise.resolve(), 'constructor', {}));

const registers = new Int32Array(Math.max(...Object.values(enums.shared)) + 1);
const frames = new Int32Array(2 * enums.capacity.frames);
const asleep = new Uint8Array(enums.capacity.sites);

const fieldCounts = new Uint8Array(256);
const isStep = new Uint8Array(256);
const isPlain = new Uint8Array(256);
for (const shape of Object.values(events)) {
  fieldCounts[shape.code] = shape.fields.length;
  isStep[shape.code] = Number('step' in shape);
  isPlain[shape.code] = Number('plain' in shape);
}

/** One entry a marker. A place is an index among all entries ever held. @type {string[]} */
let held = [];
let firstHeld = 0;
/** Entries that are final. */
let unsent = '';
let reportsLeft = Infinity;
let markersRun = 0;
let trailing = 0;
/** No job is dated earlier than this place. */
let floor = 0;
let steps = 0;
let length = 0;
/** Until `open`: the agent also loads in frames, and in the blank page before the program's. */
let closed = true;
let limits = { maxSteps: 0, maxBytes: 0 };
let startedAt = -1;
let clockUs = 0;

const outbox = {
  registers, frames, asleep, fieldCounts, enqueue, now,
  /** Whether the browser is running microtasks. */
  draining: false,
  /** Called by each marker: whatever ran before it is over. */
  betweenJobs() {},
  /** The place after the newest event. */
  end: () => firstHeld + held.length,
  /** The place at which the job that runs now was queued. */
  queuedAt: () => (markersRun > floor ? markersRun : floor),
  open, put, insert, tick, flush, answerPoll, tell, beginDrain,
};

/** @param {typeof limits} given */
function open(given) {
  limits = given;
  closed = false;
}

/** @param {string} json */
function tell(json) {
  binding(json);
}

/**
 * @param {number} code
 * @param {number[]} fields
 * @param {string} [text]
 */
function encode(code, fields, text) {
  let entry = `,${code}`;
  for (let i = 0; i < fieldCounts[code]; i++) entry += `,${fields[i] || 0}`;
  if (text !== undefined) entry += `,${stringify(apply(toWellFormed, text, []))}`;
  steps += isStep[code];
  length += text === undefined ? 0 : text.length;
  return entry;
}

function send() {
  if (unsent === '') return;
  tell(`["events"${unsent}]`);
  unsent = '';
  reportsLeft--;
}

/** @param {number} count how many of the oldest entries are final */
function release(count) {
  for (let i = 0; i < count; i++) {
    unsent += held[i];
    if (unsent.length >= BATCH_LENGTH) send();
  }
  held = apply(slice, held, [count]);
  firstHeld += count;
  if (reportsLeft > 0) send();
}

function flush() {
  release(held.length);
  send();
}

function answerPoll() {
  send();
  reportsLeft = REPORTS_A_POLL;
}

function marker() {
  outbox.draining = true;
  outbox.betweenJobs();
  markersRun++;
  if (markersRun < outbox.end()) {
    if (markersRun - firstHeld > EVENTS_A_BATCH) release(markersRun - firstHeld - 1);
  } else if (trailing++ < TRAILING_MARKERS) {
    hold('');
  } else {
    outbox.draining = false;
    release(held.length);
  }
}

/** @param {string} entry */
function hold(entry) {
  if (closed) return;
  enqueue(marker);
  held[held.length] = entry;
  if (steps <= limits.maxSteps && length <= limits.maxBytes) return;
  // The recorder ends the run as it reads past the limit.
  flush();
  closed = true;
}

/** Tells what the tracer did to the stack while it was silent. */
function unfold() {
  const { depth: DEPTH, fold_depth: FOLD_DEPTH, sites: SITES } = enums.shared;
  const depth = registers[DEPTH];
  const kept = registers[FOLD_DEPTH] - 1 < depth ? registers[FOLD_DEPTH] - 1 : depth;
  registers[FOLD_DEPTH] = 0;
  asleep.fill(0, 0, registers[SITES] + 1);
  let entry = encode(events.unfold.code, [kept]);
  for (let row = kept + 1; row <= depth; row++) entry += encode(events.frame.code, [frames[2 * row], frames[2 * row + 1]]);
  hold(entry);
  tick();
}

/**
 * @param {number} code
 * @param {number[]} [fields]
 * @param {string} [text]
 */
function put(code, fields = [], text = undefined) {
  if (registers[enums.shared.fold_depth] !== 0) unfold();
  if (isPlain[code] === 0) registers[enums.shared.effects]++;
  trailing = 0;
  hold(encode(code, fields, text));
}

/**
 * Adds an event at a place that is still held, after those added there before.
 * @param {number} place
 * @param {number} code
 * @param {number[]} [fields]
 * @param {string} [text]
 */
function insert(place, code, fields = [], text = undefined) {
  if (closed) return;
  if (place >= outbox.end() && (place <= firstHeld || registers[enums.shared.fold_depth] !== 0)) put(code, fields, text);
  else if (place > firstHeld) held[place - firstHeld - 1] += encode(code, fields, text);
  else held[0] = encode(code, fields, text) + held[0];
}

/** A task of the browser's own has queued jobs ahead of every marker; they date from here. */
function beginDrain() {
  outbox.draining = true;
  floor = outbox.end();
}

/** Reports the time. @returns {number} milliseconds since the program began */
function tick() {
  if (startedAt < 0) startedAt = now();
  const elapsed = now() - startedAt;
  const advance = (elapsed * 1000 - clockUs) >>> 0;
  if (elapsed * 1000 > clockUs && advance > 0) {
    clockUs += advance;
    put(events.clock.code, [advance]);
  }
  return clockUs / 1000;
}

module.exports = outbox;
