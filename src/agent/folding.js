// Decides when repetitions stop being recorded, and which sites a fold passes in silence.
// It counts steps and never reads a clock, so every run folds at the same places.
'use strict';

const { events, enums } = require('../events/events.json');
const { registers, frames, asleep, emit } = require('./sink');
const { sites } = require('./sites');

const { fold_depth: FOLD_DEPTH, effects: EFFECTS } = enums.shared;
const MIN_REPETITIONS = 3;
const FIRST_BUDGET = 1000;
const MIN_BUDGET = 30;

let steps = 0;
let effectsSeen = 0;
/** The step at which something last happened that the loop or the console could notice. */
let lastEffect = 0;
/** The sites of the anchor frame that the current fold covers. */
let firstCovered = 0;
let lastCovered = 0;

/** By depth, the step at which each frame was pushed. */
const pushedAt = new Int32Array(enums.capacity.frames);

/** Repetitions with no effect between them. */
class Streak {
  constructor() {
    this.from = -1;
    this.count = 0;
    this.budget = FIRST_BUDGET;
  }

  /**
   * Counts one more, and says whether it is time to fold.
   * @param {number} notBefore the step before which repetitions do not count
   */
  isSpent(notBefore) {
    if (this.from < notBefore || this.from < lastEffect) {
      this.from = steps;
      this.count = 0;
    }
    if (++this.count <= MIN_REPETITIONS || steps - this.from < this.budget) return false;
    this.from = -1;
    if (this.budget >= 2 * MIN_BUDGET) this.budget >>= 1;
    return true;
  }
}

class History {
  constructor() {
    /** The step at which a frame last came to this site. */
    this.reached = 0;
    /** A function: the depth of its outermost frame, if that is still there. */
    this.outermost = 0;
    /** A loop's iterations, or a function's calls from within itself. */
    this.repeats = new Streak();
    /** The functions entered while a frame stands here. */
    this.callbacks = new Streak();
  }
}

/** @type {Record<number, History>} */
const histories = Object.create(null);

/** @param {number} site */
function historyOf(site) {
  return histories[site] || (histories[site] = new History());
}

function countStep() {
  steps++;
  if (registers[EFFECTS] === effectsSeen) return;
  effectsSeen = registers[EFFECTS];
  lastEffect = steps;
}

/**
 * @param {number} site
 * @param {number} depth of the anchor frame
 * @param {number} first
 * @param {number} last
 */
function fold(site, depth, first, last) {
  emit(events.fold.code, site);
  registers[FOLD_DEPTH] = depth;
  firstCovered = first;
  lastCovered = last;
}

/** @param {number} site a call, await or yield that the top frame has come to */
function notePlace(site) {
  historyOf(site).reached = steps + 1;
}

/**
 * @param {number} site a statement or loop that is about to be reported
 * @param {number} depth
 * @returns {boolean} whether a fold began instead
 */
function foldsAtStatement(site, depth) {
  countStep();
  const history = historyOf(site);
  history.reached = steps;
  if (sites[site].kind !== enums.site_kind.loop) return false;
  const entered = historyOf(sites[site].statement).reached;
  if (!history.repeats.isSpent(entered > pushedAt[depth] ? entered : pushedAt[depth])) return false;
  fold(site, depth, site, sites[site].last);
  return true;
}

/**
 * Begins a fold if the function that is about to be pushed has been entered often enough.
 * @param {number} site the function's
 * @param {number} depth that its frame will have
 */
function considerEntry(site, depth) {
  countStep();
  pushedAt[depth] = steps;
  if (depth === 1) {
    historyOf(site).outermost = depth;
    return;
  }
  const history = historyOf(site);
  const { outermost } = history;
  if (outermost === 0 || outermost >= depth || frames[2 * outermost] !== site) {
    history.outermost = depth;
  } else if (history.repeats.isSpent(pushedAt[outermost])) {
    fold(site, outermost, 1, enums.capacity.sites);
    return;
  }
  const callerSite = frames[2 * depth - 1];
  const caller = historyOf(callerSite);
  if (caller.callbacks.isSpent(caller.reached)) fold(sites[callerSite].statement || callerSite, depth - 1, 0, 0);
}

/**
 * Whether a fold covers a frame that comes to `site`. If it always will, the site falls asleep.
 * @param {number} site
 * @param {number} depth
 */
function covers(site, depth) {
  const anchor = registers[FOLD_DEPTH];
  if (anchor === 0 || depth < anchor) return false;
  if ((site >= firstCovered && site <= lastCovered) || sites[site].owner !== frames[2 * anchor]) {
    asleep[site] = 1;
    return true;
  }
  return depth > anchor;
}

module.exports = { countStep, notePlace, foldsAtStatement, considerEntry, covers };
