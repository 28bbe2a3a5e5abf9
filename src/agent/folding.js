// Decides when repetitions stop being recorded, and which sites a fold passes in silence.
// It counts steps and never reads a clock, so every run folds at the same places.
'use strict';

const { events, enums } = require('../events/events.json');
const { inlineForFold } = require('./inlining');
const { registers, frames, asleep, emit } = require('./sink');
const { sites } = require('./sites');

const { depth: DEPTH, fold_depth: FOLD_DEPTH, effects: EFFECTS } = enums.shared;
const LOOP = enums.site_kind.loop;
const MIN_REPETITIONS = 3;
const FIRST_BUDGET = 1000;
const MIN_BUDGET = 30;
/** Most stretches between two effects are too short to fold, so this many first steps are not counted. */
const GRACE = 20;

let steps = 0;
/** The sites of the anchor frame that the current fold covers. */
let firstCovered = 0;
let lastCovered = 0;

/** By depth, the step at which each frame was pushed. */
const pushedAt = new Int32Array(enums.capacity.frames);

/** Repetitions with nothing between them that the loop or the console could notice. */
class Streak {
  constructor() {
    this.from = -1;
    this.effects = 0;
    this.count = 0;
    this.budget = FIRST_BUDGET;
  }

  /**
   * Counts one more, and says whether it is time to fold.
   * @param {number} notBefore the step before which repetitions do not count
   */
  isSpent(notBefore) {
    if (this.from < notBefore || this.effects !== registers[EFFECTS]) {
      this.from = steps;
      this.effects = registers[EFFECTS];
      this.count = 0;
    }
    if (++this.count <= MIN_REPETITIONS || steps - this.from < this.budget) return false;
    this.from = -1;
    if (this.budget >= 2 * MIN_BUDGET) this.budget >>= 1;
    return true;
  }
}

/** @param {import('./sites').Site} site */
function streakOf(site) {
  return site.streak || (site.streak = new Streak());
}

/**
 * @param {number} site
 * @param {number} depth of the anchor frame
 * @param {number} first
 * @param {number} last
 */
function fold(site, depth, first, last) {
  inlineForFold();
  emit(events.fold.code, site);
  registers[FOLD_DEPTH] = depth;
  firstCovered = first;
  lastCovered = last;
  return true;
}

/**
 * @param {number} id a function
 * @param {number} depth of a frame of it
 * @returns {number} the depth of its outermost frame
 */
function outermostOf(id, depth) {
  const site = sites[id];
  const { outermost } = site;
  return outermost !== 0 && outermost < depth && frames[2 * outermost] === id ? outermost : (site.outermost = depth);
}

/** After steps that were not counted: the frames that they pushed are among the innermost few. */
function startCounting() {
  const top = registers[DEPTH];
  for (let depth = top > GRACE ? top - GRACE : 1; depth <= top; depth++) outermostOf(frames[2 * depth], depth);
}

/** @param {number} site a call, await or yield that the top frame has come to */
function notePlace(site) {
  sites[site].reached = steps + 1;
}

/**
 * @param {number} id a statement or loop that is about to be reported
 * @param {number} depth
 * @returns {boolean} whether a fold began instead
 */
function foldsAtStatement(id, depth) {
  const site = sites[id];
  if (site.kind !== LOOP) {
    site.reached = ++steps;
    return false;
  }
  steps++;
  const entered = sites[site.statement].reached;
  return streakOf(site).isSpent(entered > pushedAt[depth] ? entered : pushedAt[depth]) && fold(id, depth, id, site.last);
}

/**
 * @param {number} id a function that is about to be pushed
 * @param {number} depth that its frame will have
 * @returns {boolean} whether it has been entered so often that a fold began instead
 */
function considerEntry(id, depth) {
  pushedAt[depth] = steps += 2; // the call and its return
  const outermost = outermostOf(id, depth);
  if (outermost < depth && streakOf(sites[id]).isSpent(pushedAt[outermost])) return fold(id, outermost, 1, enums.capacity.sites);
  if (depth === 1) return false;
  // A built-in such as forEach enters functions again and again while its caller stands still.
  const caller = sites[frames[2 * depth - 1]];
  if (caller.kind === LOOP || caller.reached >= steps - 2) return false;
  return streakOf(caller).isSpent(caller.reached) && fold(caller.statement || caller.id, depth - 1, 0, 0);
}

/**
 * Whether the current fold covers a frame that comes to `site`. If it always will, the site falls asleep.
 * @param {number} site
 * @param {number} depth
 */
function covers(site, depth) {
  const anchor = registers[FOLD_DEPTH];
  if (depth < anchor) return false;
  if ((site >= firstCovered && site <= lastCovered) || sites[site].owner !== frames[2 * anchor]) {
    asleep[site] = 1;
    return true;
  }
  return depth > anchor;
}

module.exports = { GRACE, startCounting, notePlace, foldsAtStatement, considerEntry, covers };
