// Reports promises and their jobs. What our wrappers see happen is reported at once; the rest is
// reported when a job runs, at the place where the markers show that it was queued.
'use strict';

const { events, enums } = require('../../events/events.json');
const { preview } = require('../../agent/preview');
const { UNKNOWN, lookUp } = require('../../agent/properties');
const { intern } = require('../../agent/sink');
const tracer = require('../../agent/tracer');
const callbacks = require('./callbacks');
const { isPromise } = require('./introspection').types;
const outbox = require('./outbox');

const { put, insert } = outbox;
const { apply } = Reflect;
const NativePromise = Promise;
const { then } = Promise.prototype;
const QUEUED = events.microtask_queued.code;

/**
 * @typedef {object} Known A promise, which we may not have met as an object.
 * @property {number} id
 * @property {boolean} settled
 * @property {boolean} described Its outcome was reported.
 * @property {boolean} foreign Only the browser knows what will settle it.
 * @property {Job[]} waiting
 *
 * @typedef {object} Job A reaction or an await.
 * @property {Known} awaited
 * @property {Known} result
 * @property {number} madeAt the place after its event
 * @property {boolean} queued
 *
 * @typedef {{rejected: boolean, value: unknown}} Outcome `value` may be UNKNOWN.
 */

/** @type {WeakMap<object, Known>} */
const table = new WeakMap();
/** @type {(promise: unknown) => Known | undefined} */
const known = /** @type {any} */ (WeakMap.prototype.get.bind(table));
const tie = WeakMap.prototype.set.bind(table);
let count = 0;

const promises = {
  /** The result of the async call that has just returned. @type {Known | null} */
  justReturned: null,
  /** How many jobs wait for a foreign promise. */
  waitingForBrowser: 0,
  known, tie, make, meet, isPlain, addJob, settle, resolve, startJob, spyOn,
};

/**
 * @param {Known} [parent]
 * @param {number} [origin]
 * @param {string} [api]
 * @returns {Known}
 */
function make(parent = undefined, origin = enums.origin.program, api = '') {
  const apiId = intern(api);
  put(events.promise.code, [parent === undefined ? 0 : count + 1 - parent.id, origin, apiId]);
  return { id: ++count, settled: false, described: false, foreign: false, waiting: [] };
}

/** @param {object} promise */
function meet(promise) {
  let found = known(promise);
  if (found === undefined) {
    tracer.finishAwait();
    found = promises.justReturned || { ...make(), foreign: true };
    tie(promise, found);
  }
  promises.justReturned = null;
  return found;
}

/** Whether V8 would use it as it is, and so whether `then` runs none of the program's code. @param {unknown} value */
function isPlain(value) {
  return isPromise(value) && lookUp(value, 'constructor') === NativePromise;
}

/**
 * @param {Known} awaited
 * @param {number} origin
 * @param {string} api
 * @returns {Job}
 */
function addJob(awaited, origin, api) {
  const job = { awaited, result: make(awaited, origin, api), madeAt: outbox.end(), queued: awaited.settled };
  if (job.queued) {
    put(QUEUED);
  } else {
    awaited.waiting[awaited.waiting.length] = job;
    if (awaited.foreign) promises.waitingForBrowser++;
  }
  return job;
}

/**
 * @param {Known} promise
 * @param {Outcome} outcome
 * @param {number} place
 */
function describe(promise, { rejected, value }, place) {
  if (promise.described) return;
  promise.described = value !== UNKNOWN;
  if (!rejected && (value === undefined || value === UNKNOWN)) return;
  insert(place, events.outcome.code, [promise.id, Number(rejected)], value === UNKNOWN ? '' : preview(value));
}

/**
 * @param {Known} promise
 * @param {Outcome} outcome
 * @param {number} [place] when its first reaction was queued, if that is past
 */
function settle(promise, outcome, place = undefined) {
  if (promise.settled) return;
  promise.settled = true;
  const { waiting } = promise;
  if (place === undefined) put(events.settled.code, [promise.id]);
  const at = place === undefined ? outbox.end() : place;
  // A job that was queued as it was made had found the promise settled.
  const settledAt = place !== undefined && waiting.length > 0 && waiting[0].madeAt === at ? at - 1 : at;
  if (place !== undefined) insert(settledAt, events.settled.code, [promise.id]);
  describe(promise, outcome, settledAt);
  for (let i = 0; i < waiting.length; i++) {
    waiting[i].queued = true;
    insert(waiting[i].madeAt > at ? waiting[i].madeAt : at, QUEUED);
  }
  if (promise.foreign) promises.waitingForBrowser -= waiting.length;
  promise.waiting = [];
}

/**
 * V8 is about to resolve a promise; nothing may be reported in between.
 * @param {Known} promise
 * @param {unknown} value
 */
function resolve(promise, value) {
  const isObject = (typeof value === 'object' && value !== null) || typeof value === 'function';
  const method = isObject ? lookUp(value, 'then') : undefined;
  if (method === UNKNOWN || known(value) === promise) return;
  if (typeof method !== 'function') {
    settle(promise, { rejected: false, value });
    return;
  }
  put(QUEUED);
  outbox.enqueue(() => {
    callbacks.startMicrotask(null, events.reaction.code, promise.id).subject = promise;
  });
}

/**
 * @param {Job} job
 * @param {Outcome} outcome of the promise that it waited for
 */
function startJob(job, outcome) {
  promises.justReturned = null;
  const reportQueued = job.queued ? null : (/** @type {number} */ place) => settle(job.awaited, outcome, place);
  if (job.queued) describe(job.awaited, outcome, outbox.end());
  return callbacks.startMicrotask(reportQueued, events.reaction.code, job.result.id);
}

/**
 * Adds a reaction of our own. Just ahead of one that V8 adds, it runs just before that one.
 * @param {unknown} promise a plain one
 * @param {(outcome: Outcome) => void} onSettled
 */
function spyOn(promise, onSettled) {
  apply(then, promise, [
    (/** @type {unknown} */ value) => void onSettled({ rejected: false, value }),
    (/** @type {unknown} */ value) => void onSettled({ rejected: true, value }),
  ]);
}

module.exports = promises;
