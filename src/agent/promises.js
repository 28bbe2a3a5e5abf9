// Reports each promise: its making, its settling, and the start of the job that is to settle it.
'use strict';

const { restoreMessage } = require('./error-messages');
const { probe, requireBuiltin, internalBinding } = require('./host');
const { noteJob } = require('./inlining');
const { emit, emitOne, emitText, hold, defer, intern } = require('./sink');
const { afterJob, beforeEffect, depth, promiseChained } = require('./tracer');
const { calledMethod, fromStack, hasLibraries } = require('./origin');
const { preview } = require('./preview');
const { isPlainInteger } = require('./primitives');
const { MARK, SETTLED: IS_SETTLED, EMPTY, ADOPTING, ID_SHIFT, idOf } = require('./promise-marks');
const { events, enums } = require('../events/events.json');

const { fulfilledValue } = probe;
const { getPromiseDetails } = internalBinding('util');
const { isPromise } = internalBinding('types');

const PROMISE = events.promise.code;
const SETTLED = events.settled.code;
const OUTCOME = events.outcome.code;
const REACTION = events.reaction.code;
const { program: PROGRAM, engine: ENGINE } = enums.origin;
const REJECTED = 2;
const NOT_FULFILLED = {};

/** The promise whose job ran last, and its mark until that job settles it or ends. */
let reactingId = -1;
let reactingMark = 0;

/** @param {number} parentAge */
function reportChained(parentAge) {
  beforeEffect();
  const method = calledMethod();
  if (method.makes === 'PROMISE') return emit(PROMISE, parentAge, PROGRAM, method.api);
  if ((reactingMark & ADOPTING) !== 0 && depth() === 0 && !hasLibraries()) return emit(PROMISE, parentAge, ENGINE, intern('then'));
  const { origin, api } = fromStack('PROMISE', init);
  return emit(PROMISE, parentAge, origin, api);
}

let nextId = 1;

/**
 * @param {any} promise
 * @param {any} parent
 */
function init(promise, parent) {
  let mark = nextId << ID_SHIFT;
  if (parent === undefined) {
    beforeEffect();
    emit(PROMISE, 0, depth() > 0 ? PROGRAM : ENGINE);
  } else if (promiseChained(promise, parent)) {
    emit(PROMISE, nextId - idOf(parent), PROGRAM);
    mark |= EMPTY;
    // Where an await makes two promises, the first holds the value.
    if ((parent[MARK] & EMPTY) !== 0) parent[MARK] ^= EMPTY;
  } else {
    reportChained(nextId - idOf(parent));
  }
  promise[MARK] = mark;
  nextId++;
  noteJob();
}

/** @type {unknown} */
let justSettled;
let justSettledId = 0;

/** @param {[number, unknown]} details */
function reportRejection(details) {
  if (details[0] === REJECTED) emitText(OUTCOME, preview(restoreMessage(details[1])), justSettledId, 1);
}

function reportOutcome() {
  const promise = justSettled;
  const value = fulfilledValue(promise, NOT_FULFILLED);
  justSettled = undefined;
  // Most promises are fulfilled with nothing, which the model assumes.
  if (value === undefined) return;
  if (isPlainInteger(value)) hold(OUTCOME, justSettledId, value);
  else if (value !== NOT_FULFILLED) emitText(OUTCOME, preview(value), justSettledId, 0);
  else reportRejection(getPromiseDetails(promise));
}

/** @param {any} promise */
function settled(promise) {
  const mark = promise[MARK];
  const id = mark >> ID_SHIFT;
  promise[MARK] = mark | IS_SETTLED;
  try {
    if (id !== reactingId) isPromise(promise);
  } catch {
    // As a module fails, V8 calls this hook with the exception still pending; any native call rethrows it.
  }
  emitOne(SETTLED, id);
  if (id === reactingId) {
    reactingMark = 0;
    if ((mark & EMPTY) !== 0) return;
  }
  // The hook runs before the value is stored.
  justSettled = promise;
  justSettledId = id;
  defer(reportOutcome);
}

/** @param {any} promise */
function before(promise) {
  reactingMark = promise[MARK] | 0;
  emitOne(REACTION, (reactingId = reactingMark >> ID_SHIFT));
}

/** @param {any} promise */
function after(promise) {
  if (reactingMark !== 0) promise[MARK] |= ADOPTING;
  reactingMark = 0;
  afterJob();
}

function install() {
  requireBuiltin('internal/promise_hooks').createHook({ init, settled, before, after });
}

module.exports = { install };
