// Generated puzzles are real programs, whose output under plain Node is a right answer.
'use strict';

const assert = require('assert');
const { test } = require('node:test');
const { programFile } = require('../support/loopscope');
const { quiz, answerAsNode } = require('./support');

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
    const result = answerAsNode(args, process.execPath, file);
    assert.strictEqual(result.status, 0, result.stdout);
    assert.ok(result.stdout.startsWith(stdout));
  });
}

test('a seed without a topic is the same as with the topic that it shows', () => {
  const { stdout } = generate(['--seed', '10']);
  assert.match(stdout, /^Timers · level 2 · seed 10$/m);
  assert.strictEqual(generate(['--seed', '10', '--topic', 'timers', '--level', '2']).stdout, stdout);
});
