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

/** @typedef {import('./promises').Known} Known */

const enterFrame = tracer.runtime.enter;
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
    /** A job that shows only by resuming this. @type {import('./promises').Job | null} */
    this.unseenJob = null;
  }

  /** Its caller is about to get its promise. */
  noteLeaving() {
    promises.justReturned = this.hasLeft ? null : this.result;
    this.hasLeft = true;
  }

  /**
   * Reports what V8 does to wait for a value. Our own job goes in the queue just ahead of V8's.
   * @param {unknown} value
   * @param {number} origin
   * @param {(job: import('./promises').Job, isSeen: boolean) => void} onMade the last chance to report
   */
  waitFor(value, origin, onMade) {
    const isPlain = promises.isPlain(value);
    const adopts = !isPlain && mayBeThenable(value);
    const awaited = isPlain ? promises.meet(/** @type {object} */ (value)) : promises.make();
    if (!isPlain && !adopts) promises.settle(awaited, { rejected: false, value });
    const job = promises.addJob(awaited, origin, '');
    onMade(job, !adopts);
    tracer.promiseChained(job, undefined);
    this.noteLeaving();
    if (isPlain) promises.spyOn(value, (outcome) => promises.startJob(job, outcome));
    else if (adopts) promises.resolve(awaited, value, false);
    else outbox.enqueue(() => void promises.startJob(job, UNSEEN));
  }

  /**
   * @param {number} site
   * @param {unknown} value
   */
  awaitValue(site, value) {
    this.wait(site);
    this.waitFor(value, enums.origin.program, (job, isSeen) => {
      this.unseenJob = isSeen ? null : job;
    });
  }

  /**
   * @param {number} site
   * @param {unknown} step
   */
  awaitSyncStep(site, step) {
    this.wait(site);
    const value = typeof step === 'object' && step !== null ? lookUp(step, 'value') : UNKNOWN;
    if (value === UNKNOWN) return;
    this.waitFor(value, enums.origin.program, (unwrapping) => {
      this.unseenJob = promises.addJob(unwrapping.result, enums.origin.program, '');
    });
  }

  comeBack() {
    const job = this.unseenJob;
    this.unseenJob = null;
    if (job !== null && this.depth === 0) {
      tracer.finishAwait();
      if (tracer.depth() === 0) promises.startJob(job, UNSEEN);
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
