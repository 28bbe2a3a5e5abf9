// While a program runs many short callbacks, V8 would copy the hooks and the tracer into each of them
// and into Node's own functions. Compiling all those copies takes longer than the run, so V8 is
// told to inline only the smallest functions until something needs more.
'use strict';

const host = require('./host');

const { setFlagsFromString } = host.internalBinding('v8');
/** About when V8 begins to optimise. */
const MANY_JOBS = 200;
/** Each compilation reads this once. Lowering a limit that it reads twice can abort the process. */
const BUDGET = '--max-inlined-bytecode-size-cumulative';

let jobs = 0;

function noteJob() {
  if (++jobs === MANY_JOBS) setFlagsFromString(`${BUDGET}=50`);
}

/** Back to V8's default: a fold is quick only when inlined, and cached code is refused under other flags. */
function allowInlining() {
  if (jobs >= MANY_JOBS) setFlagsFromString(`${BUDGET}=920`);;
  if (jobs > 0) jobs = 0;
}

/** For good, since nothing tells when a library computes. */
function keepInlining() {
  allowInlining();
  jobs = -Infinity;
}

module.exports = { noteJob, allowInlining, keepInlining };
