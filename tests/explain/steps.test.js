// The labels of jobs and the sentence for each step.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { folderWith, loopscope, nodes, trace } = require('../support/loopscope');
const { fileOf, sentences, assertSays } = require('./support');

const labelsOf = (program) => trace(fileOf(program)).steps.filter((step) => step.kind === 'start').slice(1).map((step) => step.label);

test('an anonymous callback is labelled by the telling part of its code', () => {
  const labels = {
    "() => console.log('a')": "log('a')",
    "function (x = ')') { /* } */ const y = 1;\n console.log('a;b', y) }": "log('a;b', y)",
    '() => { const sum = Math.max(1, 2); }': 'Math.max(1, 2)',
    '() => { return 1 +\t\t2; }': '1 + 2',
    "() => { if (false) { console.log('not this'); } }": "if (false) { console.log('not th...",
    '() => {}': '() => {}',
    'function named() {}': 'named',
    [`() => '${'长'.repeat(3000)}'`]: `'${'长'.repeat(31)}...`,
  };
  const program = Object.keys(labels).map((code) => `process.nextTick(${code});\n`).join('');
  assert.deepStrictEqual(labelsOf(program), Object.values(labels));
});

test('jobs with no visible function have labels of their own', () => {
  assert.deepStrictEqual(labelsOf('hidden-jobs.js'), [
    'skip .then', 'Promise.all: one result', 'Promise.all: one result', 'adopt thenable',
    "Promise.resolve('again')", "log('all')", "log('thenable')", 'adopt promise', 'copy adopted result',
    'skip .catch', "log('finally')", 'finally: pass result on', 'adopt promise', 'finally: pass result on', 'log(value)',
  ]);
});

test('what follows an await is named after its function, or else by its next statement', () => {
  const program = "async function main() { await 0; }\nmain();\n(async () => {\n  await 0;\n  console.log('b');\n  await 0;\n})();\n";
  assert.deepStrictEqual(labelsOf(program), ['main after await', "log('b') after await", 'async function after await']);
});

test('I/O is named after the operation that the program started', () => {
  assert.ok(labelsOf('after-read.js')[0].startsWith('readFile: '));
});

const stories = {
  'interview.js': [
    "setTimeout at line 9 starts a 1 ms timer (Node has none shorter). [log('timeout')] waits",
    'await always pauses: [outer after await] joins the promise queue. It is first there.',
    'outer() pauses at the await on line 3 and leaves the call stack; interview.js goes on without it.',
    "already fulfilled, so [log('then')] joins the promise queue at once. It is behind [outer after await].",
    '[interview.js] is done. Before the loop may go on, Node empties the nextTick queue, then the promise queue.',
    "[log('then')] is done. No microtask is queued, so the event loop starts.",
    "[log('timeout')] runs because its 1 ms timer is due and the loop is in the timers phase.",
  ],
  'hidden-jobs.js': [
    'One input of Promise.all at line 7 has settled',
    'The .then at line 2 has no handler for a rejection',
    'The inner promise has settled, so [copy adopted result] joins',
    'The .catch at line 4 has no handler for a value',
    'one of the extra jobs that the .finally at line 5 takes',
  ],
  'interval.js': [
    'does not sleep, because an immediate is queued',
    "The call at line 8 cancels [log('never')] from line 6",
    'This check phase has already begun, so it must wait a turn.',
    /^Poll may sleep for \d+ ms, until the timer of \[beat\] is due/,
    'The interval from line 2 is set again',
  ],
  'late-timer.js': [/^\[log\('late'\)\] runs because its 20 ms timer is due.* It is 4\d ms late\.$/, 'moved the clock on instead of sleeping'],
  'module-order.mjs': [
    '[module-order.mjs] stops at an await. A tick is queued, but V8 is already working through the promise queue',
    'The promise queue is empty, so Node turns to the nextTick queue.',
  ],
  'rejected-await.js': [
    'An exception ends fail(). It is async, so its promise is rejected',
    'what it awaited at line 8 was rejected, so the await throws.',
    'A promise was rejected with "Error: boom"',
  ],
  'after-read.js': ['from line 2 is handed to the thread pool', /^No timer is set, so poll sleeps .* \[readFile: \w+\] keeps the loop alive/],
  'echo.js': ['[listen: server] from line 5 is open', 'libuv never calls back at once', "[log('closed')] runs because its handle was closed"],
};

for (const node of nodes) {
  for (const [program, wanted] of Object.entries(stories)) {
    test(`${program} is told rightly on ${node}`, () => assertSays(sentences(program, ['--node', node]), wanted));
  }
}

for (const program of fs.readdirSync(path.join(__dirname, 'programs'))) {
  test(`every sentence about ${program} is complete in both languages, and short`, () => {
    for (const language of ['en', 'zh']) {
      const prose = sentences(program, ['--lang', language, '--housekeeping']).filter((line) => /[.。]$/.test(line));
      assert.ok(prose.length > 5);
      const usual = (line) => line.replace(/\[[^\]]{16,}\]/g, '[label of sixteen]');
      assert.deepStrictEqual(prose.filter((line) => /\{[a-z_]+\}/.test(line) || usual(line).length > 2 * 78), []);
    }
  });
}

const textOf = (files, args = []) => loopscope(['trace', Object.keys(files)[0], ...args], { cwd: folderWith(files) }).stdout.split('\n');

test('a callback that runs several ES modules is not named after the first alone', () => {
  const files = { 'main.mjs': "import './util.mjs';\nconsole.log('main');\nawait 0;", 'util.mjs': "console.log('util');" };
  assertSays(textOf(files), ['The ES modules [util.mjs to main.mjs] run in one go', '[util.mjs to main.mjs] stops at an await']);
  const neverAwaits = { ...files, 'main.mjs': files['main.mjs'].replace('await', 'if (false) await') };
  assertSays(textOf(neverAwaits), ['The ES modules [util.mjs to main.mjs] run in one go', '[util.mjs to main.mjs] is done']);
});

test('between modules that Node calls directly, it says that the queues wait', () => {
  const files = { 'main.mjs': "import './a.mjs';\nimport './b.cjs';", 'a.mjs': 'process.nextTick(() => {});', 'b.cjs': '1;' };
  assertSays(textOf(files), [
    '[a.mjs] is done. The next module follows at once', '[b.cjs] is done. The next module follows at once',
    '[main.mjs] is done. Before the loop may go on, Node empties the nextTick queue',
  ]);
});

test("an ES module's error is an uncaught error at its line, and its rejections are rejections", () => {
  for (const node of nodes) {
    const { steps, exit } = trace(path.join(folderWith({ 'a.mjs': 'await 0;\nnull.x;' }), 'a.mjs'), ['--node', node]);
    const uncaught = steps.find((step) => step.kind === 'uncaught');
    assert.deepStrictEqual([uncaught.fromPromise, uncaught.stack[0].line], [false, 2]);
    assert.match(exit.reason, /^The uncaught error/);
    assertSays(textOf({ 'a.mjs': 'null.x;' }, ['--node', node]), ['[a.mjs] ends with an exception']);
    assertSays(textOf({ 'a.mjs': 'Promise.reject(1);' }, ['--node', node]), ['The unhandled rejection ends']);
  }
});

test('a callback that dies is not said to be done', () => {
  assertSays(sentences('setTimeout(function dies() { null.x; });'), ['Nothing catches', '[dies] ends with an exception.']);
});

test("with housekeeping shown, what comes next counts Node's own ticks", () => {
  assertSays(sentences("console.log('a');", ['--housekeeping']), ['is done. Before the loop may go on, Node empties the nextTick queue.']);
});

test('the await that closes an async generator is labelled with the generator', () => {
  const labels = labelsOf('async function* source() { yield 1; }\n(async function user() { for await (const x of source()) break; })();');
  assert.deepStrictEqual(labels, ['source at yield', 'user after await', 'source after await', 'user after await']);
});

test('an operation is labelled with the callback that it runs, and a look-up uses the pool', () => {
  assertSays(sentences("require('dns').lookup('localhost', function found() {});"), [
    /^The work for \[lookup: DNS look-up → found\] .* thread pool/, 'The thread pool has done the work for [lookup: DNS look-up → found]',
  ]);
  const lastLabel = (file) => labelsOf(`require('fs').readFile(${file}, function loaded() {});`).at(-1);
  assert.strictEqual(lastLabel('__filename'), 'readFile: loaded'); // a small file takes one trip to the pool
  assert.strictEqual(lastLabel("'/dev/null'"), 'readFile: close → loaded');
});

test('what a package schedules is put down to the call that the program wrote', () => {
  const files = { 'a.js': "const later = require('later');\nlater(() => {});", 'node_modules/later.js': 'module.exports = (f) => setTimeout(f, 5);' };
  assertSays(textOf(files), ['later at line 2 starts a 5 ms timer']);
});
