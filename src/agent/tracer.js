// What rewritten code calls, and what the agent's hooks may ask about the program's stack.
// The functions that a folded loop runs are tiny, so that V8 inlines them.
'use strict';

const { events, enums } = require('../events/events.json');
const { Activation, delegate, failingIterable, iterableOrFailing } = require('./activation');
const { restoreMessage } = require('./error-messages');
const stack = require('./shadow-stack');
const { registers, frames, asleep, emitOne } = require('./sink');
const { sites } = require('./sites');
const tightLoops = require('./tight-loops');
const { reported, reportValue, reportUninitialised } = require('./variables');

/** @typedef {InstanceType<typeof Activation>} Activation */

const { depth: DEPTH, fold_depth: FOLD_DEPTH, folded: FOLDED } = enums.shared;
const STATEMENT = events.statement.code;
const { push, pop, stopAt, standAt, unwindTo } = stack;

/** The statement that `stop` let through, and `show` reports. */
let stopping = 0;

/** @param {number} site */
function enter(site) {
  if (registers[FOLD_DEPTH] === 0) return push(site, 0);
  const depth = ++registers[DEPTH];
  frames[2 * depth] = frames[2 * depth + 1] = site;
  return depth;
}

/**
 * @param {number} depth
 * @param {unknown} result
 */
function exit(depth, result) {
  if (depth === 0) return;
  const anchor = registers[FOLD_DEPTH];
  if (anchor !== 0 && depth > anchor && registers[DEPTH] === depth) registers[DEPTH] = depth - 1;
  else exitAwake(depth, result);
}

/**
 * @param {number} depth
 * @param {unknown} result
 */
function exitAwake(depth, result) {
  if (registers[DEPTH] === depth) return pop(result === runtime);
  unwindTo(depth, true);
  if (registers[DEPTH] === depth) pop(result === runtime);
}

/**
 * @param {number} site
 * @param {number} depth
 * @returns {boolean} whether the statement is to be reported, by `show`
 */
function stop(site, depth) {
  if (depth === 0) return false;
  if (asleep[site] === 0) return stopAt((stopping = site), depth);
  registers[FOLDED]++;
  frames[2 * depth + 1] = site;
  return false;
}

/**
 * @param {number} binding
 * @param {unknown} value
 */
function variable(binding, value) {
  if (value === runtime) reportUninitialised(binding);
  else if (value !== reported[binding]) reportValue(binding, value);
}

/**
 * Takes up to three bindings, each followed by its value. A list would cost more than all the rest.
 * @type {(a?: number, aValue?: unknown, b?: number, bValue?: unknown, c?: number, cValue?: unknown) => void}
 */
const show = (a, aValue, b, bValue, c, cValue) => {
  if (a !== undefined && aValue !== reported[a]) variable(a, aValue);
  if (b !== undefined && bValue !== reported[b]) variable(b, bValue);
  if (c !== undefined && cValue !== reported[c]) variable(c, cValue);
  emitOne(STATEMENT, stopping);
};

/**
 * @param {number} site
 * @param {number} depth
 */
function at(site, depth) {
  if (depth === 0) return;
  if (asleep[site] === 0) standAt(site, depth);
  else frames[2 * depth + 1] = site;
}

/** @type {<T>(value: T, site: number, depth: number) => T} */
const argument = (value, site, depth) => {
  at(site, depth);
  return value;
};

const END = { done: true };
const NOTHING = { [Symbol.iterator]: () => NOTHING, next: () => END };
const { iterator: ITERATOR, dispose: DISPOSE } = Symbol;
/** @type {never[]} */
const EMPTY = [];
const arrayValues = EMPTY[Symbol.iterator];
const arrayIterator = Object.getPrototypeOf(EMPTY.values());
const arrayNext = arrayIterator.next;

/** In rewritten code, this object also stands for "no value yet". Each host freezes it. */
const runtime = {
  enter, exit, stop, show, variable, at, argument, delegate,
  caught: restoreMessage,
  tight: tightLoops.tracerFrom(enter, stop, at),

  /** Takes over the frame that `keep` left for this function, if there is one. @param {number} site */
  enterOnce(site) {
    const depth = registers[DEPTH];
    if (stack.kept[depth] === 0 || frames[2 * depth] !== site) return enter(site);
    stack.kept[depth] = 0;
    return depth;
  },

  /** @type {<T>(depth: number, value: T) => T} */
  keep(depth, value) {
    unwindTo(depth, true);
    stack.kept[depth] = 1;
    return value;
  },

  /** @type {<T>(depth: number, value: T) => T} */
  exitWith(depth, value) {
    exit(depth, 0);
    return value;
  },

  top() {
    stack.finishAwait();
    return registers[DEPTH];
  },

  /** @param {number} depth of a frame that has caught an exception */
  recover(depth) {
    if (depth !== 0) unwindTo(depth, true);
  },

  /** @type {<T>(value: T) => T} */
  same: (value) => value,

  /** @type {(value: unknown, site: number, depth: number, quotation: string) => unknown} */
  spread(value, site, depth, quotation) {
    at(site, depth);
    if (value !== undefined && value !== null) return value;
    return failingIterable(`${quotation} is not iterable (cannot read property ${value})`);
  },

  /** @type {(value: unknown, site: number, depth: number, complaint: string) => unknown} */
  iterable: (value, site, depth, complaint) => iterableOrFailing(argument(value, site, depth), complaint),

  /** An array spreads fastest, unless the program would see it. @type {(site: number, depth: number) => unknown} */
  noArguments(site, depth) {
    at(site, depth);
    return /** @type {any} */ (EMPTY)[ITERATOR] === arrayValues && arrayIterator.next === arrayNext ? EMPTY : NOTHING;
  },

  /**
   * @param {number} depth
   * @returns {Activation}
   */
  activate: (depth) => new Activation(depth, runtime),

  /** @type {(value: unknown, activation: Activation, site: number) => unknown} */
  wait: (value, activation, site) => activation.awaitValue(site, value),

  /** @type {<T>(value: T, activation: Activation, site: number) => T} */
  leave(value, activation, site) {
    activation.leave(site);
    return value;
  },

  /** @type {<T>(value: T, activation: Activation) => T} */
  resume(value, activation) {
    activation.here();
    return value;
  },

  /** Declared after an `await using`, and so disposed just before it. @type {(activation: Activation, site: number) => object} */
  beforeDisposal: (activation, site) => ({ [DISPOSE]: () => activation.wait(site) }),

  /** @type {(value: unknown, activation: Activation) => unknown} */
  resumeIterable(value, activation) {
    activation.here();
    return iterableOrFailing(value);
  },
};

function currentSite() {
  return sites[frames[2 * registers[DEPTH] + 1]];
}

module.exports = {
  runtime,
  depth: () => registers[DEPTH],
  currentSite,
  /** For each new promise that has a parent: at an await, the frame stays until `finishAwait`. */
  promiseChained: stack.markLeaving,
  finishAwait: stack.finishAwait,
  beforeEffect: stack.beforeEffect,
  afterJob: stack.afterJob,
  unwindTo,
};
