// The program's call stack, kept in memory that the probe can read.
// Each change is reported before it is made, so a stack overflow in between leaves the two agreeing.
'use strict';

const { events, enums } = require('../events/events.json');
const { GRACE, startCounting, notePlace, foldsAtStatement, considerEntry, covers } = require('./folding');
const { registers, frames, emit, emitOne, hold, holdPlace } = require('./sink');
const { heat, coolDown } = require('./tight-loops');

const { depth: DEPTH, fold_depth: FOLD_DEPTH, held_count: HELD_COUNT } = enums.shared;
const CALL = events.call.code;
const RESUME = events.resume.code;
const RETURN = events.return.code;
const SUSPEND = events.suspend.code;
const AT = events.at.code;

/**
 * @typedef {object} Suspendable A frame that can leave the stack and come back.
 * @property {number} depth 0 while it is off the stack
 * @property {number} waitsAt the await or yield at which it leaves; 0 while it runs on
 */

/** By depth. @type {Record<number, Suspendable | undefined>} */
const suspendables = Object.create(null);
/** By depth: the frame was pushed ahead of its function's body, which has yet to take it over. */
const kept = new Uint8Array(enums.capacity.frames);
/** The depth of a frame that V8 has suspended, and that stays only for the await's promise hooks. */
let leaving = 0;
/** @type {object | undefined} */
let awaitPromise;

/** The top frame's depth if there is known to be no fold, which saves asking; else -1. */
let liveDepth = -1;
/** The depth of a frame that has made no call since its statement was reported. */
let freshDepth = 0;
/** How many more steps pass before they count towards a fold. */
let grace = 0;

// A stack overflow inside one of Node's hooks ends the process. Passing this many arguments makes
// runaway recursion overflow at a call of the program's instead, while the hooks still have room.
const DEEP = 256;
const ROOM_FOR_HOOKS = new Array(8192);
const { apply } = Reflect;
const takeRoom = () => {};

/** Has the probe end a fold, and report the frames as they are now. */
function unfold() {
  if (registers[FOLD_DEPTH] !== 0) emitOne(AT, frames[2 * registers[DEPTH] + 1]);
}

/** @returns {boolean} whether no fold is under way */
function isLive() {
  if (registers[FOLD_DEPTH] !== 0) return false;
  if (heat.level !== 0) coolDown();
  liveDepth = registers[DEPTH];
  return true;
}

/** @returns {boolean} whether this step counts towards a fold */
function counts() {
  if (grace === 0) return true;
  if (--grace === 0) startCounting();
  return false;
}

/**
 * @param {number} functionSite
 * @param {number} resumedAt 0 for a call
 * @returns {number} its depth
 */
function push(functionSite, resumedAt) {
  if (leaving !== 0) finishAwait();
  const depth = registers[DEPTH] + 1;
  if (liveDepth !== -1 || isLive()) {
    if (depth > DEEP) apply(takeRoom, undefined, ROOM_FOR_HOOKS);
    if (counts() && considerEntry(functionSite, depth)) {
      liveDepth = -1;
    } else {
      const code = resumedAt === 0 ? CALL : RESUME;
      // Through defaults and class fields, any number of calls can follow with no event between them.
      if (registers[HELD_COUNT] !== 0) emit(code, functionSite, resumedAt);
      else hold(code, functionSite, resumedAt);
      liveDepth = depth;
    }
  }
  const row = 2 * depth;
  frames[row] = functionSite;
  frames[row + 1] = resumedAt === 0 ? functionSite : resumedAt;
  registers[DEPTH] = depth;
  freshDepth = 0;
  return depth;
}

/** @param {boolean} threw */
function pop(threw) {
  const depth = registers[DEPTH];
  const suspendable = suspendables[depth];
  if (liveDepth === -1 && depth <= registers[FOLD_DEPTH]) unfold();
  if (liveDepth !== -1 || isLive()) {
    emitOne(suspendable !== undefined && suspendable.waitsAt !== 0 ? SUSPEND : RETURN, threw ? 1 : 0);
    liveDepth = depth - 1;
  }
  registers[DEPTH] = depth - 1;
  kept[depth] = 0;
  if (leaving === depth) stay();
  if (suspendable === undefined) return;
  suspendable.depth = 0;
  suspendables[depth] = undefined;
}

/**
 * Pops the frames that have ended unseen.
 * @param {number} depth how many stay
 * @param {boolean} threw
 */
function unwindTo(depth, threw) {
  while (registers[DEPTH] > depth) pop(threw);
}

/**
 * Makes the frame at `depth` the top one, and ends a fold that does not cover `site`.
 * @param {number} site
 * @param {number} depth
 * @returns {boolean} whether to report that the frame is there
 */
function comeTo(site, depth) {
  unwindTo(depth, true);
  if (registers[FOLD_DEPTH] !== 0 && !covers(site, depth)) unfold();
  return isLive();
}

/**
 * @param {number} site a statement or loop
 * @param {number} depth
 * @returns {boolean} whether to report it
 */
function stopAt(site, depth) {
  const live = depth === liveDepth || comeTo(site, depth);
  frames[2 * depth + 1] = site;
  if (!live) return false;
  if (counts() && foldsAtStatement(site, depth)) {
    liveDepth = -1;
    return false;
  }
  freshDepth = depth;
  return true;
}

/**
 * @param {number} site a call, await or yield
 * @param {number} depth
 */
function standAt(site, depth) {
  const live = depth === liveDepth || comeTo(site, depth);
  frames[2 * depth + 1] = site;
  if (!live) return;
  if (grace === 0) notePlace(site);
  if (depth === freshDepth) holdPlace(site);
  else emitOne(AT, site);
  freshDepth = 0;
}

/**
 * If the top frame is at an await, V8 has begun to perform it. One await makes one promise that has
 * a parent, or two of which the first is the parent of the second.
 * @param {object} [promise]
 * @param {object} [parent]
 * @returns {boolean} whether the promise is that await's
 */
function markLeaving(promise, parent) {
  if (leaving !== 0 && parent !== awaitPromise) finishAwait();
  const suspendable = suspendables[registers[DEPTH]];
  if (suspendable === undefined || suspendable.waitsAt === 0) return false;
  if (liveDepth === -1) unfold();
  leaving = suspendable.depth;
  awaitPromise = promise;
  return true;
}

/** Forgets the await that was under way. */
function stay() {
  leaving = 0;
  awaitPromise = undefined;
}

function finishAwait() {
  if (leaving !== 0) unwindTo(leaving - 1, true);
}

/** For a hook that is about to report something other than the program's own progress. */
function beforeEffect() {
  if (leaving !== 0) finishAwait();
  if (liveDepth === -1) coolDown();
  grace = GRACE;
}

/** The same, for the end of a promise job: most leave just the frame that has come to an await. */
function afterJob() {
  if (leaving !== 0 && leaving === liveDepth) pop(true);
  beforeEffect();
}

module.exports = {
  suspendables, kept, push, pop, unwindTo, stopAt, standAt, markLeaving, stay, finishAwait, beforeEffect, afterJob,
};
