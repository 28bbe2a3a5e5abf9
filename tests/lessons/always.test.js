// A search over timings judges an output by the same rules as a single run.
'use strict';

const assert = require('assert');
const { test } = require('node:test');
const { folderWith, loopscope, programFile } = require('../support/loopscope');

function answer(code) {
  const source = `function timeout() {\n  setTimeout(() => console.log('timeout'), 0);\n}\n${code}`;
  return loopscope(['lesson', 'timeout-or-immediate', '--answer', programFile(source)]);
}

test('space at the end of a line is no race', () => {
  const { status, stderr } = answer("setImmediate(() => {\n  console.log('immediate', '');\n  timeout();\n});");
  assert.deepStrictEqual([status, stderr], [0, '']);
});

test('an exit code that depends on timing is one', () => {
  const { status, stderr } = answer(`let early = true;
    setTimeout(() => early && (process.exitCode = 4), 2);
    setTimeout(() => { early = false; }, 1);
    setImmediate(() => { console.log('immediate'); timeout(); });`);
  assert.match(stderr, /race.*code 4 after printing: immediate \| timeout/);
  assert.strictEqual(status, 1);
});

test('a lesson need not print a last newline', () => {
  const lesson = "# A\n## Walk search\n```js\nprocess.stdout.write('a \\n\\nb');\n```\n```output\na\n\nb\n```\n- `end` Done.\n";
  const { status, stderr } = loopscope(['lesson', '--check', folderWith({ 'a.md': lesson, 'b.md': lesson.replace(' search', '') })]);
  assert.deepStrictEqual([status, stderr], [0, '']);
});
