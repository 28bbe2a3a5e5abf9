// Wraps the methods of Promise, since a page has no promise hooks.
'use strict';

const { restoreMessage } = require('../../agent/error-messages');
const { events, enums } = require('../../events/events.json');
const { disguise } = require('../../agent/function-text');
const tracer = require('../../agent/tracer');
const { wrap } = require('../../agent/wrap');
const callbacks = require('./callbacks');
const { isPromise } = require('./introspection').types;
const outbox = require('./outbox');
const promises = require('./promises');

/** @typedef {import('./promises').Known} Known */

const NativePromise = Promise;

/** The method of Promise that is calling `then`, such as "catch" or "all". */
let caller = '';

/**
 * @param {Known} promise
 * @param {boolean} rejected
 * @param {unknown} value
 */
function conclude(promise, rejected, value) {
  if (rejected) promises.settle(promise, { rejected, value });
  else promises.resolve(promise, value);
}

/**
 * A missing handler becomes one that passes the outcome on, which takes the same single job.
 * @param {import('./promises').Job} job
 * @param {boolean} rejected
 * @param {unknown} handler
 * @param {{isPlain: boolean, adopter: Known | undefined}} about
 */
function follow(job, rejected, handler, { isPlain, adopter }) {
  return (/** @type {unknown} */ value) => {
    const callback = promises.startJob(job, { rejected, value });
    callback.expectsEntry = false;
    if (adopter !== undefined) conclude(adopter, rejected, value);
    let threw = rejected;
    if (rejected) restoreMessage(value);
    try {
      if (typeof handler === 'function') {
        threw = false;
        value = callbacks.run(callback, handler, undefined, [value]);
        if (isPromise(value)) promises.meet(/** @type {object} */ (value));
      }
    } catch (error) {
      threw = true;
      value = error;
    }
    if (isPlain && adopter === undefined) conclude(job.result, threw, value);
    if (threw) throw value;
    return value;
  };
}

/** @type {Parameters<typeof wrap>[2]} */
function aroundThen(call, promise, args) {
  if (!isPromise(promise)) return call();
  callbacks.enter();
  const callback = callbacks.current();
  const byEngine = tracer.depth() === 0;
  const adopter = byEngine && callback !== null && callback.expectsEntry ? callback.subject : undefined;
  if (callback !== null) callback.expectsEntry = false;
  // Whichever async function returned last, it was not to this call.
  if (byEngine) promises.justReturned = null;
  const awaited = promises.meet(promise);
  const job = byEngine && caller === '' ? promises.addJob(awaited, enums.origin.engine, '')
    : promises.addJob(awaited, enums.origin.program, caller || 'then');
  const about = { isPlain: promises.isPlain(promise), adopter: /** @type {Known | undefined} */ (adopter) };
  args[0] = follow(job, false, args[0], about);
  args[1] = follow(job, true, args[1], about);
  const result = call();
  if (isPromise(result)) promises.tie(result, job.result);
  return result;
}

/**
 * @param {string} name
 * @param {() => any} call
 */
function calling(name, call) {
  const outer = caller;
  caller = name;
  try {
    return call();
  } finally {
    caller = outer;
  }
}

/**
 * @param {(promise: Known) => any} create
 * @returns {any} the promise that `create` gives
 */
function made(create) {
  callbacks.enter();
  const promise = promises.make();
  const result = create(promise);
  promises.tie(isPromise(result) ? result : result.promise, promise);
  promises.justReturned = null;
  return result;
}

/**
 * @param {Known} promise
 * @param {Function[]} originals its resolve and reject functions
 */
function resolvers(promise, originals) {
  let used = false;
  const resolver = (/** @type {number} */ index) => disguise((/** @type {unknown} */ value) => {
    if (!used) {
      used = true;
      callbacks.enter();
      conclude(promise, index === 1, value);
    }
    originals[index](value);
  }, originals[index]);
  return [resolver(0), resolver(1)];
}

/** What rewritten code constructs in place of Promise. Replacing the global would change what `await` does. @param {any} executor */
function FollowedPromise(executor) {
  if (typeof executor !== 'function') return new NativePromise(executor);
  return made((promise) => new NativePromise((resolve, reject) => {
    const followed = resolvers(promise, [resolve, reject]);
    try {
      executor(followed[0], followed[1]);
    } catch (error) {
      followed[1](error);
    }
  }));
}

/**
 * @param {string} name
 * @param {(promise: Known, call: () => any, args: any[]) => any} create
 */
function wrapStatic(name, create) {
  wrap(Promise, name, (call, receiver, args) => {
    if (receiver !== NativePromise || (name === 'resolve' && promises.isPlain(args[0]))) return call();
    return made((promise) => create(promise, call, args));
  });
}

/** @type {Parameters<typeof wrap>[2]} */
function aroundQueueMicrotask(call, _receiver, args) {
  const handler = args[0];
  if (typeof handler !== 'function') return call();
  callbacks.enter();
  const id = callbacks.announce('Microtask', 'queueMicrotask');
  outbox.put(events.microtask_queued.code);
  args[0] = () => callbacks.run(callbacks.startMicrotask(null, events.before.code, id), handler, undefined, []);
  return call();
}

function install() {
  wrap(Promise.prototype, 'then', aroundThen);
  for (const name of ['catch', 'finally']) wrap(Promise.prototype, name, (call) => calling(name, call));
  for (const name of ['all', 'allSettled', 'any', 'race']) wrapStatic(name, (_promise, call) => calling(name, call));
  for (const name of ['resolve', 'reject']) {
    wrapStatic(name, (promise, call, args) => {
      conclude(promise, name === 'reject', args[0]);
      return call();
    });
  }
  wrapStatic('try', (_promise, call) => call());
  wrapStatic('withResolvers', (promise, call) => {
    const result = call();
    ({ 0: result.resolve, 1: result.reject } = resolvers(promise, [result.resolve, result.reject]));
    return result;
  });
  wrap(window, 'queueMicrotask', aroundQueueMicrotask);
}

module.exports = {
  install,
  constructorFor: (/** @type {unknown} */ value) => (value === NativePromise ? FollowedPromise : value),
};
