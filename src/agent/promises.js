// Reports each promise: its making, its settling, and the start of the job that is to settle it.
'use strict';

const { requireBuiltin, internalBinding } = require('./host');
const { emit, emitOne, emitText, defer } = require('./sink');
const tracer = require('./tracer');
const origins = require('./origin');
const { preview } = require('./preview');
const { events, enums } = require('../events/events.json');

const { privateSymbols, getPromiseDetails } = internalBinding('util');
const { isPromise } = internalBinding('types');

const PROMISE = events.promise.code;
const SETTLED = events.settled.code;
const OUTCOME = events.outcome.code;
const REACTION = events.reaction.code;
const REJECTED = 2;

// One of V8's private symbols is as invisible as a WeakMap entry, and far cheaper to collect. Node
// uses this one on buffers only.
const ID = privateSymbols.untransferable_object_private_symbol;

/**
 * @param {any} promise
 * @returns {number} 0 if it is older than the agent
 */
function idOf(promise) {
  return promise[ID] || 0;
}

/** @type {Record<string, boolean | undefined>} */
const CHAINS = Object.setPrototypeOf({ then: true, catch: true, finally: true }, null);
const isNever = () => false;

function whoChained() {
  const method = origins.calledMethod();
  return CHAINS[method] === true ? origins.answer(enums.origin.program, method) : origins.fromStack(isNever);
}

let promiseCount = 0;

/**
 * @param {any} promise
 * @param {Promise<unknown> | undefined} parent
 */
function init(promise, parent) {
  if (parent === undefined) {
    tracer.finishAwait();
    emit(PROMISE, 0, tracer.depth() > 0 ? enums.origin.program : enums.origin.engine);
  } else {
    const { origin, api } = tracer.promiseChained(promise, parent) ? origins.answer(enums.origin.program, '') : whoChained();
    emit(PROMISE, promiseCount + 1 - idOf(parent), origin, api);
  }
  promise[ID] = ++promiseCount;
}

/** @type {unknown} */
let justSettled;

function reportOutcome() {
  const details = getPromiseDetails(justSettled);
  const rejected = details[0] === REJECTED;
  // Most promises are fulfilled with nothing, which the model assumes.
  if (rejected || details[1] !== undefined) emitText(OUTCOME, preview(details[1]), idOf(justSettled), rejected ? 1 : 0);
  justSettled = undefined;
}

/** @param {Promise<unknown>} promise */
function settled(promise) {
  try {
    isPromise(promise);
  } catch {
    // As a module fails, V8 calls this hook with the exception still pending; any native call rethrows it.
  }
  emitOne(SETTLED, idOf(promise));
  // The hook runs before the value is stored.
  justSettled = promise;
  defer(reportOutcome);
}

/** @param {Promise<unknown>} promise */
function before(promise) {
  emitOne(REACTION, idOf(promise));
}

function install() {
  requireBuiltin('internal/promise_hooks').createHook({ init, settled, before, after: tracer.finishAwait });
}

module.exports = { install, idOf };
