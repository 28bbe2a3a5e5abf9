// Compares a trace with what observer.js sees in plain Node.
'use strict';

const assert = require('assert');
const fs = require('fs');
const { execute } = require('../support/loopscope');
const { assertAsPlain } = require('./support');

/** Asserts that each output has V8's own stack and the real queue lengths. */
function assertMatchesObserved(node, file) {
  const { outputs } = assertAsPlain(node, file);
  execute(node, ['-r', require.resolve('./observer'), file]);
  const observed = JSON.parse(fs.readFileSync(`${file}.json`, 'utf8'));
  assert.ok(observed.length > 0);
  const traced = outputs.map(({ text, stack, queues: { nextTick, promise, check } }) =>
    ({ text, lines: stack.map(({ line }) => line), nextTick, promise, check }));
  assert.deepStrictEqual(traced.map((row) => JSON.stringify(row)), observed.map((row) => JSON.stringify(row)));
}

module.exports = { assertMatchesObserved };
