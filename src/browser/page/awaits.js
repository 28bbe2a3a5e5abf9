// Reports the jobs of `await`, which calls no `then` that could be wrapped.
'use strict';

const { enums } = require('../../events/events.json');
const { Activation } = require('../../agent/activation');
const { UNKNOWN, lookUp } = require('../../agent/properties');
const { sites } = require('../../agent/sites');
const tracer = require('../../agent/tracer');
const callbacks = require('./callbacks');
const outbox = require('./outbox');
const promises = require('./promises');

/**
 * @typedef {import('./promises').Known} Known
 * @typedef {import('./promises').Job} Job
 * @typedef {import('./promises').Outcome} Outcome
 */

const enterFrame = tracer.runtime.enter;
const withResolvers = /** @type {any} */ (Promise).withResolvers.bind(Promise);
const UNSEEN = { rejected: false, value: UNKNOWN };

/** @param {unknown} value */
function mayBeThenable(value) {
  if ((typeof value !== 'object' || value === null) && typeof value !== 'function') return false;
  const then = lookUp(value, 'then');
  return then === UNKNOWN || typeof then === 'function';
}

class PageActivation extends Activation {
  /**
   * @param {number} depth
   * @param {object} noResult
   * @param {Known | null} result an async function's promise
   */
  constructor(depth, noResult, result) {
    super(depth, noResult);
    this.result = result;
    this.hasLeft = false;
    /**
     * A rejected value makes V8 close its iterator, in the job `closer`. The await's own job then
     * shows only by resuming this.
     * @type {{closer: unknown, job: Job} | null}
     */
    this.closing = null;
  }

  /** Its caller is about to get its promise. */
  noteLeaving() {
    promises.justReturned = this.hasLeft ? null : this.result;
    this.hasLeft = true;
  }

  /**
   * Reports what V8 does to wait for a value. Our own job goes in the queue just ahead of V8's.
   * @param {unknown} value
   * @param {(job: Job) => (outcome: Outcome) => void} follow gives what our job does
   * @returns {unknown} what to wait for: in place of a thenable, the promise that V8 would make for it
   */
  waitFor(value, follow) {
    const isPlain = promises.isPlain(value);
    const adopts = !isPlain && mayBeThenable(value);
    const awaited = isPlain ? promises.meet(/** @type {object} */ (value)) : promises.make();
    if (!isPlain && !adopts) promises.settle(awaited, { rejected: false, value });
    const job = promises.addJob(awaited, enums.origin.program, '');
    const onReady = follow(job);
    tracer.promiseChained(job, undefined);
    this.noteLeaving();
    if (adopts) {
      const { promise, resolve } = withResolvers();
      promises.spyOn(promise, onReady);
      promises.resolve(awaited, value);
      resolve(value);
      return promise;
    }
    if (isPlain) promises.spyOn(value, onReady);
    else outbox.enqueue(() => void onReady(UNSEEN));
    return value;
  }

  isClosing() {
    return this.closing !== null && this.closing.closer === callbacks.current();
  }

  /**
   * @param {number} site
   * @param {unknown} value
   */
  awaitValue(site, value) {
    if (this.isClosing()) return value;
    this.wait(site);
    return this.waitFor(value, (job) => (outcome) => promises.startJob(job, outcome));
  }

  /**
   * @param {number} site
   * @param {any} step
   */
  awaitSyncStep(site, step) {
    this.wait(site);
    const isReadable = typeof step === 'object' && step !== null && !this.isClosing();
    const done = isReadable ? lookUp(step, 'done') : UNKNOWN;
    const value = isReadable ? lookUp(step, 'value') : UNKNOWN;
    if (done === UNKNOWN || value === UNKNOWN) return step;
    return { done, value: this.waitFor(value, (unwrapping) => this.followUnwrapping(unwrapping)) };
  }

  /** The job that takes the value out of its promise queues that of the await itself. @param {Job} unwrapping */
  followUnwrapping(unwrapping) {
    const job = promises.addJob(unwrapping.result, enums.origin.program, '');
    return (/** @type {Outcome} */ outcome) => {
      const closer = promises.startJob(unwrapping, outcome);
      if (outcome.rejected) {
        this.closing = { closer, job };
        return;
      }
      promises.settle(unwrapping.result, UNSEEN);
      outbox.enqueue(() => void promises.startJob(job, UNSEEN));
    };
  }

  comeBack() {
    if (this.closing !== null && !this.isClosing()) {
      const { job } = this.closing;
      this.closing = null;
      if (tracer.depth() === 0) promises.startJob(job, { rejected: true, value: UNKNOWN });
    }
    return super.comeBack();
  }

  /** @param {unknown} result */
  exit(result) {
    super.exit(result);
    if (this.result === null) return;
    this.noteLeaving();
    // Rewritten code gives 0 for a function that returns nothing, so that says nothing of the value.
    if (result === this.noResult || result === 0) promises.settle(this.result, { rejected: result !== 0, value: UNKNOWN });
    else promises.resolve(this.result, result);
  }
}

/** The promise of the async function that is being entered. @type {Known | null} */
let entering = null;

const isAsync = (/** @type {number} */ site) => sites[site].kind === enums.site_kind.async_function;

/** @param {number} site */
function enter(site) {
  if (isAsync(site)) {
    callbacks.enter();
    entering = promises.make();
  }
  return enterFrame(site);
}

/**
 * @param {number} depth
 * @param {object} noResult
 */
function activate(depth, noResult) {
  const result = isAsync(outbox.frames[2 * depth]) ? entering || promises.make() : null;
  entering = null;
  return new PageActivation(depth, noResult, result);
}

module.exports = { enter, activate };
