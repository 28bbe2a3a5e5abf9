// Verdicts on programs whose other runs may print something else, or nothing.
'use strict';

const assert = require('assert');
const { test } = require('node:test');
const { programFile } = require('../support/loopscope');
const { inTerminal } = require('../support/terminal');
const { WRONG, newStudent, quiz } = require('./support');

test('giving up is not right because another order prints nothing', () => {
  const file = programFile("setTimeout(() => process.exit(), 3);\nsetImmediate(() => console.log('a\\nb'));\n");
  inTerminal({ args: ['quiz', file], env: newStudent() }, (terminal) => {
    terminal.sees('give up');
    terminal.type('?');
    terminal.sees('0 of 1');
  });
});

test('a wrong answer is told that random numbers may allow it', () => {
  const { status, stdout } = quiz(['-e', "console.log(Math.random() < 2 ? 'a' : 'b')"], 'b');
  assert.match(stdout, /draws random numbers/);
  assert.strictEqual(status, WRONG);
});
