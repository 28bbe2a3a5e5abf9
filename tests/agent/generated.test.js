// Random programs give plain Node's output, V8's stacks and the real queue lengths.
// LOOPSCOPE_SEEDS=1-2000 runs it long; LOOPSCOPE_SEEDS=7-7 repeats one program.
'use strict';

const { generate } = require('./generator');
const { assertMatchesObserved } = require('./observe');
const { testOnEachNode, mainOf } = require('./support');

const [first, last] = (process.env.LOOPSCOPE_SEEDS || '1-20').split('-').map(Number);

for (let seed = first; seed <= last; seed++) {
  testOnEachNode(`seed ${seed}`, ({ node }) => assertMatchesObserved(node, mainOf({ 'p.js': generate(seed) })));
}
