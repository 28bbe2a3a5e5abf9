// One call of an async function or generator, whose frame comes and goes.
'use strict';

const { enums } = require('../events/events.json');
const { UNKNOWN, isObject, lookUp } = require('./properties');
const stack = require('./shadow-stack');
const { registers, frames } = require('./sink');
const { sites } = require('./sites');

const { apply } = Reflect;
const { endsWith } = String.prototype;
const { iterator: ITERATOR, asyncIterator: ASYNC_ITERATOR } = Symbol;
const Complaint = TypeError;
const DEPTH = enums.shared.depth;

class Activation {
  /**
   * @param {number} depth of its frame, which is on the stack
   * @param {object} noResult what a function's result is until it returns
   */
  constructor(depth, noResult) {
    this.functionSite = frames[2 * depth];
    this.depth = depth;
    this.waitsAt = 0;
    this.noResult = noResult;
    /** A yield* is passing on an exception. */
    this.thrownInto = false;
    stack.suspendables[depth] = this;
  }

  /** Called by its own code, which is therefore running. Returns its depth. */
  here() {
    return this.waitsAt === 0 && this.depth !== 0 ? this.depth : this.comeBack();
  }

  comeBack() {
    if (this.depth === 0) {
      this.depth = stack.push(this.functionSite, this.waitsAt || this.functionSite);
      stack.suspendables[this.depth] = this;
    } else {
      stack.unwindTo(this.depth, true);
      stack.stay();
    }
    this.waitsAt = 0;
    return this.depth;
  }

  /** @param {number} site an await or yield */
  standAt(site) {
    stack.standAt(site, this.here());
  }

  /** @param {number} site an await that V8 is about to perform */
  wait(site) {
    stack.standAt(site, this.here());
    this.waitsAt = site;
  }

  /**
   * A host that has no promise hooks learns here what is awaited.
   * @param {number} site
   * @param {unknown} value
   * @returns {unknown} the value, or one that awaits alike
   */
  awaitValue(site, value) {
    this.wait(site);
    return value;
  }

  /**
   * The same, where V8 first awaits the value in a synchronous iterator's result.
   * @param {number} site
   * @param {unknown} step
   */
  awaitSyncStep(site, step) {
    this.wait(site);
    return step;
  }

  /** @param {number} site a yield, which needs no promise */
  leave(site) {
    this.wait(site);
    stack.pop(false);
  }

  /**
   * A generator's `return()` looks like an exception to a finally block. Only the caller tells.
   * @param {unknown} result
   * @returns {unknown} the result, or 0 if the generator is being closed
   */
  outcome(result) {
    const closed = this.waitsAt !== 0 && sites[this.waitsAt].kind === enums.site_kind.yield && !this.thrownInto &&
      !apply(endsWith, sites[frames[2 * registers[DEPTH] + 1]].name, ['.throw']);
    return closed ? 0 : result;
  }

  /** @param {unknown} result */
  exit(result) {
    const threw = this.outcome(result) === this.noResult;
    stack.unwindTo(this.here(), true);
    stack.pop(threw);
  }
}

const finished = (function* () {})();
const { throw: throwInto } = finished;
const { bind } = Function.prototype;

/**
 * V8 would quote our code in its complaint. This iterable throws the right one, and from a built-in
 * function, so that the error's place is in the program.
 * @param {string} message
 */
function failingIterable(message) {
  return { __proto__: null, [ITERATOR]: apply(bind, throwInto, [finished, new Complaint(message)]) };
}

/**
 * @param {any} value
 * @param {string} [complaint]
 */
function iterableOrFailing(value, complaint = '(intermediate value) is not iterable') {
  const method = value === null || value === undefined ? undefined : lookUp(value, ITERATOR);
  return method === UNKNOWN || typeof method === 'function' ? value : failingIterable(complaint);
}

/**
 * V8 calls an iterator's methods for `yield*` and `for await` from the frame that holds them, and
 * suspends that frame after each call. This stands between the two to follow it.
 * @param {any} iterator
 * @param {Activation} activation
 * @param {number} site
 * @param {boolean} isAsync
 */
function followIterator(iterator, activation, site, isAsync) {
  const awaits = sites[activation.functionSite].kind !== enums.site_kind.generator;
  /** @param {string} name */
  function follow(name) {
    const method = iterator[name];
    if (typeof method !== 'function') {
      // V8 awaits even a `return` that a synchronous iterator lacks.
      if (awaits && name !== 'next' && isAsync) activation.wait(site);
      else if (awaits && name !== 'next') activation.awaitValue(site, undefined);
      return method;
    }
    return function () {
      activation.standAt(site);
      const result = apply(method, iterator, arguments);
      activation.thrownInto = name === 'throw';
      if (isAsync) return activation.awaitValue(site, result);
      if (awaits) return activation.awaitSyncStep(site, result);
      if (result !== undefined && result !== null && lookUp(result, 'done') !== true) activation.leave(site);
      return result;
    };
  }
  return {
    next: follow('next'),
    get return() { return follow('return'); },
    get throw() { return follow('throw'); },
  };
}

/**
 * @param {unknown} value
 * @returns {string} V8's, where it cannot quote the code
 */
function complaintAbout(value) {
  const isSpelled = value === null || typeof value === 'number' || typeof value === 'boolean';
  return `${typeof value}${isSpelled ? ` ${value}` : ''} is not iterable (cannot read property Symbol(Symbol.iterator))`;
}

/**
 * @param {any} iterable the operand of `yield*` or `for await`
 * @param {Activation} activation
 * @param {number} site
 * @param {string} [complaint] for one that is not iterable
 */
function delegate(iterable, activation, site, complaint) {
  activation.standAt(site);
  const isSync = sites[activation.functionSite].kind === enums.site_kind.generator;
  if (iterable === null || iterable === undefined) {
    const reading = `Cannot read properties of ${iterable} (reading 'Symbol(Symbol.asyncIterator)')`;
    return failingIterable(isSync ? complaint || complaintAbout(iterable) : reading);
  }
  const asyncMethod = isSync ? undefined : iterable[ASYNC_ITERATOR];
  const isAsync = asyncMethod !== undefined && asyncMethod !== null;
  const method = isAsync ? asyncMethod : iterable[ITERATOR];
  if (typeof method !== 'function') return failingIterable(complaint || complaintAbout(iterable));
  const iterator = apply(method, iterable, []);
  const followed = isObject(iterator) ? followIterator(iterator, activation, site, isAsync) : iterator;
  return { __proto__: null, [isAsync ? ASYNC_ITERATOR : ITERATOR]: () => followed };
}

module.exports = { Activation, delegate, failingIterable, iterableOrFailing };
