// The tracer of loops and functions that call nothing, and so cannot end a fold before they end
// themselves. Even one untaken branch to the tracer keeps V8 from holding their numbers in registers.
// But V8 answers `instanceof` for a constant object while it compiles, and throws that code away
// when the object's prototype changes. So that is how these methods ask whether a fold runs hot.
'use strict';

const { registers, frames } = require('./sink');
const { enums } = require('../events/events.json');

const { folded: FOLDED, fold_depth: FOLD_DEPTH } = enums.shared;
const { create, setPrototypeOf } = Object;
/** Folded stops and calls before the change, which costs a recompilation. */
const HOT = 20000;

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
  if (++heat.level === HOT) become(Hot.prototype);
}

/** For when `heat.level` is not 0 and code finds that no fold covers it. */
function coolDown() {
  if (heat.level >= HOT) become(Object.prototype);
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
