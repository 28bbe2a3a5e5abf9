// Tells V8 how much to inline. During many short callbacks it would copy the tracer into each, and
// still be compiling when the run ends. In a fold the tracer is quick only if all of it is inlined.
'use strict';

const host = require('./host');

const { setFlagsFromString } = host.internalBinding('v8');
/** Bytes of bytecode that one function may take in. */
const BUDGET = { callbacks: 50, usual: 920, fold: 2000 };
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

function noteJob() {
  if (++jobs === MANY_JOBS) change(BUDGET.callbacks);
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

module.exports = { noteJob, inlineForFold, inlineAsUsual, inlineForLibraries };
