// Generated puzzles are real programs, whose output under plain Node is a right answer.
'use strict';

const assert = require('assert');
const { test } = require('node:test');
const { execute, programFile } = require('../support/loopscope');
const { quiz } = require('./support');

const TOPIC_COUNT = 10; // seeds take the topics in turn

function generate(args) {
  const { stdout } = quiz(args, '');
  const source = stdout.match(/(?<=^ +\d+ {2}).*$/gm).join('\n');
  return { stdout, file: programFile(source, stdout.match(/puzzle\.m?js/)[0]) };
}

for (let seed = 1; seed <= 2 * TOPIC_COUNT; seed++) {
  const args = ['--seed', `${seed}`, '--level', `${1 + (seed % 3)}`];
  test(args.join(' '), () => {
    const { stdout, file } = generate(args);
    let result;
    // A stall of the machine can give plain Node an order that no timing within reason gives.
    for (let tries = 0; result?.status !== 0 && tries < 4; tries++) {
      const real = execute(process.execPath, [file]);
      assert.deepStrictEqual([real.status, real.stderr], [0, '']);
      result = quiz(args, real.stdout);
    }
    assert.strictEqual(result.status, 0, result.stdout);
    assert.ok(result.stdout.startsWith(stdout));
  });
}

test('a seed without a topic is the same as with the topic that it shows', () => {
  const { stdout } = generate(['--seed', '10']);
  assert.match(stdout, /^Timers · level 2 · seed 10$/m);
  assert.strictEqual(generate(['--seed', '10', '--topic', 'timers', '--level', '2']).stdout, stdout);
});
