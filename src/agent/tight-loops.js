// The tracer of loops that call nothing, and so cannot end a fold before they end themselves.
// Even one untaken branch to the tracer keeps V8 from holding such a loop's numbers in registers.
// But V8 answers `instanceof` for a constant object while it compiles, and throws that code away
// when the object's prototype changes. So that is how these methods ask whether the loop runs hot.
'use strict';

const { registers, frames, asleep } = require('./sink');
const { folded: FOLDED } = require('../events/events.json').enums.shared;

const { create, setPrototypeOf } = Object;
/** Folded stops before the change, which costs a recompilation. */
const HOT = 20000;

class Hot {}
const mode = {};
let foldedStops = 0;

/**
 * V8 trusts each prototype only until the first change, so each is new.
 * @param {object} kind
 */
function become(kind) {
  setPrototypeOf(mode, create(kind));
  // Enumerating gives the new prototype the fixed layout that V8 needs before it trusts one.
  for (const key in mode) void key;
}

/**
 * @param {(site: number, depth: number) => boolean} usualStop
 * @param {(site: number, depth: number) => void} usualAt
 */
function tracerFrom(usualStop, usualAt) {
  /** @type {typeof usualStop} */
  const countingStop = (site, depth) => {
    if (asleep[site] !== 0 && ++foldedStops === HOT) become(Hot.prototype);
    return usualStop(site, depth);
  };
  /** @type {typeof usualStop} */
  const stop = (site, depth) => {
    if (!(mode instanceof Hot)) return countingStop(site, depth);
    registers[FOLDED]++;
    frames[2 * depth + 1] = site;
    return false;
  };
  /** @type {typeof usualAt} */
  const at = (site, depth) => {
    if (mode instanceof Hot) frames[2 * depth + 1] = site;
    else usualAt(site, depth);
  };
  /** @type {<T>(value: T, site: number, depth: number) => T} */
  const argument = (value, site, depth) => {
    at(site, depth);
    return value;
  };
  become(Object.prototype);
  return Object.freeze({ stop, at, argument });
}

/** Called whenever code finds that no fold covers it. */
function watch() {
  if (foldedStops >= HOT) become(Object.prototype);
  foldedStops = 0;
}

module.exports = { tracerFrom, watch };
