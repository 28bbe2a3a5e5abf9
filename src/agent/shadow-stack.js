// The program's call stack, kept in memory that the probe can read.
// Each change is reported before it is made, so a stack overflow in between leaves the two agreeing.
'use strict';

const { events, enums } = require('../events/events.json');
const { considerEntry, covers } = require('./folding');
const { registers, frames, emit, emitOne } = require('./sink');
const { heat, coolDown } = require('./tight-loops');

const { depth: DEPTH, fold_depth: FOLD_DEPTH } = enums.shared;
const RETURN = events.return.code;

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

// A stack overflow inside one of Node's hooks ends the process. Passing this many arguments makes
// runaway recursion overflow at a call of the program's instead, while the hooks still have room.
const DEEP = 256;
const ROOM_FOR_HOOKS = new Array(8192);
const { apply } = Reflect;
const takeRoom = () => {};

/** Has the probe end a fold, and report the frames as they are now. */
function unfold() {
  if (registers[FOLD_DEPTH] !== 0) emit(events.at.code, frames[2 * registers[DEPTH] + 1]);
}

/**
 * @param {number} code `call` or `resume`
 * @param {number} functionSite
 * @param {number} site where the frame stands
 * @returns {number} its depth
 */
function push(code, functionSite, site) {
  if (leaving !== 0) finishAwait();
  const depth = registers[DEPTH] + 1;
  if (registers[FOLD_DEPTH] === 0) {
    if (depth > DEEP) apply(takeRoom, undefined, ROOM_FOR_HOOKS);
    if (heat.level !== 0) coolDown();
    if (!considerEntry(functionSite, depth)) emit(code, functionSite, site);
  }
  frames[2 * depth] = functionSite;
  frames[2 * depth + 1] = site;
  registers[DEPTH] = depth;
  return depth;
}

/** @param {boolean} threw */
function pop(threw) {
  const depth = registers[DEPTH];
  const suspendable = suspendables[depth];
  if (depth <= registers[FOLD_DEPTH]) unfold();
  if (registers[FOLD_DEPTH] === 0) {
    if (heat.level !== 0) coolDown();
    if (suspendable !== undefined && suspendable.waitsAt !== 0) emit(events.suspend.code);
    else emitOne(RETURN, threw ? 1 : 0);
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
 * @param {boolean | number} threw
 */
function unwindTo(depth, threw) {
  while (registers[DEPTH] > depth) pop(!!threw);
}

/**
 * Makes the frame at `depth` the top one, and has it stand at `site`.
 * @param {number} site
 * @param {number} depth
 * @returns {boolean} whether to report it
 */
function moveTo(site, depth) {
  if (registers[DEPTH] > depth) unwindTo(depth, true);
  const folded = registers[FOLD_DEPTH] !== 0;
  const live = !folded || !covers(site, depth);
  if (live && folded) unfold();
  if (live && heat.level !== 0) coolDown();
  frames[2 * depth + 1] = site;
  return live;
}

/**
 * If the top frame is at an await, V8 has begun to perform it. One await makes one promise that has
 * a parent, or two of which the first is the parent of the second.
 * @param {object} [promise]
 * @param {object} [parent]
 * @returns {boolean} whether the promise is that await's
 */
function markLeaving(promise, parent) {
  if (parent !== awaitPromise) finishAwait();
  const suspendable = suspendables[registers[DEPTH]];
  if (suspendable === undefined || suspendable.waitsAt === 0) return false;
  unfold();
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

module.exports = { suspendables, kept, push, pop, unwindTo, moveTo, markLeaving, stay, finishAwait };
