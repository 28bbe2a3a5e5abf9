// Tells V8 how much to inline. Left alone, it is still compiling acorn when a file has been parsed,
// and the tracer when many short callbacks have run. But a fold is quick only if all of it is inlined.
'use strict';

const host = require('./host');

const { setFlagsFromString } = host.internalBinding('v8');
/** Bytes of bytecode that one function may take in. */
const BUDGET = { brief: 50, usual: 920, fold: 2000 };
/** About when V8 begins to optimise. */
const MANY_JOBS = 200;

let budget = BUDGET.usual;
let jobs = 0;

/** @param {number} wanted */
function change(wanted) {
  // Each compilation reads this flag once. Changing one that it reads twice can abort the process.
  if (wanted !== budget) setFlagsFromString(`--max-inlined-bytecode-size-cumulative=${(budget = wanted)}`);
  if (jobs > 0) jobs = 0;
}

function inlineLittle() {
  change(BUDGET.brief);
}

function noteJob() {
  if (++jobs === MANY_JOBS) inlineLittle();
}

function inlineForFold() {
  change(BUDGET.fold);
}

/** V8 refuses the cached code of Node's modules under any other flags. */
function inlineAsUsual() {
  change(BUDGET.usual);
}

/** Nothing tells when a library computes, so from now on it is never held back. */
function inlineForLibraries() {
  inlineAsUsual();
  jobs = -Infinity;
}

module.exports = { noteJob, inlineLittle, inlineForFold, inlineAsUsual, inlineForLibraries };
