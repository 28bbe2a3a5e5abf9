// The tracer of loops and functions that need not ask whether a fold has ended; see quiet-code.js.
// Even one untaken branch to the tracer keeps V8 from holding their numbers in registers.
// But V8 answers `instanceof` for a constant object while it compiles, and throws that code away
// when the object's prototype changes. So that is how these methods ask whether a fold runs hot.
'use strict';

const { registers, frames } = require('./sink');
const { enums } = require('../events/events.json');

const { folded: FOLDED, fold_depth: FOLD_DEPTH } = enums.shared;
const { create, setPrototypeOf } = Object;
/** Folded stops and calls before the change. */
const SOONEST = 20000;
/** The change costs a recompilation. If fewer stops than this follow it, the next comes later. */
const WORTH_IT = 4e6;
let hotAt = SOONEST;
let foldedWhenHot = 0;

class Hot {}
const mode = {};
const heat = { level: 0 };

/**
 * V8 trusts each prototype only until the first change, so each is new.
 * @param {object} kind
 */
function become(kind) {
  setPrototypeOf(mode, create(kind));
  // Enumerating gives the new prototype the fixed layout that V8 needs before it trusts one.
  for (const key in mode) void key;
}

function warmUp() {
  if (++heat.level !== hotAt) return;
  become(Hot.prototype);
  foldedWhenHot = registers[FOLDED];
}

/** For when `heat.level` is not 0 and code finds that no fold covers it. */
function coolDown() {
  if (heat.level >= hotAt) {
    become(Object.prototype);
    hotAt = (registers[FOLDED] - foldedWhenHot) >>> 0 < WORTH_IT ? 2 * hotAt : SOONEST;
  }
  heat.level = 0;
}

/**
 * @param {(site: number) => number} usualEnter
 * @param {(site: number, depth: number) => boolean} usualStop
 * @param {(site: number, depth: number) => void} usualAt
 */
function tracerFrom(usualEnter, usualStop, usualAt) {
  /** While hot, a function gets no frame: every method of the tracer ignores depth 0. @type {typeof usualEnter} */
  const enter = (site) => {
    if (mode instanceof Hot) return 0;
    if (registers[FOLD_DEPTH] !== 0) warmUp();
    return usualEnter(site);
  };
  /** @type {typeof usualStop} */
  const stop = (site, depth) => {
    if (!(mode instanceof Hot)) {
      if (registers[FOLD_DEPTH] !== 0) warmUp();
      return usualStop(site, depth);
    }
    registers[FOLDED]++;
    if (depth !== 0) frames[2 * depth + 1] = site;
    return false;
  };
  /** @type {typeof usualAt} */
  const at = (site, depth) => {
    if (!(mode instanceof Hot)) usualAt(site, depth);
    else if (depth !== 0) frames[2 * depth + 1] = site;
  };
  /** @type {<T>(value: T, site: number, depth: number) => T} */
  const argument = (value, site, depth) => {
    at(site, depth);
    return value;
  };
  become(Object.prototype);
  return Object.freeze({ enter, stop, at, argument });
}

module.exports = { tracerFrom, heat, coolDown };
