'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');

const { folderWith, loopscope, majorOf, nodes, programFile } = require('../support/loopscope');
const { inTerminal } = require('../support/terminal');

const TICK_AND_PROMISE = "process.nextTick(() => console.log('tick'));\nPromise.resolve().then(() => console.log('reaction'));\n";
// CommonJS calls a function named await. In a module it is a top-level await, so the body runs in a promise job.
const AWAITS_IF_MODULE = `${TICK_AND_PROMISE}if (false) await (0);\n`;

function compare(args, options) {
  const result = loopscope(['compare', ...args], options);
  assert.strictEqual(result.status, 0, result.stderr);
  return result.stdout;
}

test('by default it is CommonJS against an ES module, with a reason for each', () => {
  const text = compare([programFile(AWAITS_IF_MODULE)]);
  assert.match(text, /^ +CommonJS +ES module\n/);
  assert.match(text, /2 \* .*\n +\| tick +\| reaction\n/);
  assert.match(text, /first differs at callback 2\.\nCommonJS: .*nextTick queue first\.\nES module: This ES module's top level/);
});

test('without a top-level await, the two kinds of file print the same', () => {
  assert.match(compare([programFile(TICK_AND_PROMISE)]), /Both run the same callbacks and print the same/);
});

test('the columns stay in line past a thousand callbacks', () => {
  const text = compare(['-e', `let n = 0; (function next() { if (++n < 1005) setImmediate(next); else console.log(typeof require); })();`]);
  const starts = text.split('\n').filter((line) => /^ *\d+ [ *] \S/.test(line)).map((line) => line.indexOf('['));
  assert.match(text, /^ 999 .*\n1000 /m);
  assert.deepStrictEqual([...new Set(starts)], [text.search(/\S/)]);
});

test('a schedule stands against the usual timing, or against another', () => {
  const source = "for (const name of 'ab') require('fs').stat('.', () => console.log(name));";
  assert.match(compare(['-e', source, '--schedule', 'p1x900']), /usual timing +schedule p1x900\n[^]*\| a +\| b\n[^]*timing decided/);
  assert.match(compare(['-e', source, '--schedule', 'p1x900', '--schedule', 'p1x800']), /p1x900 +schedule p1x800\n[^]*Both run the same/);
});

test('two recordings are compared without Node', () => {
  const cwd = folderWith({ 'a.js': AWAITS_IF_MODULE });
  loopscope(['record', 'a.js', '-o', 'one.loop'], { cwd });
  loopscope(['record', 'a.js', '-o', 'two.loop', '--input-type', 'module'], { cwd });
  assert.match(compare(['one.loop', 'two.loop'], { cwd, env: { PATH: cwd } }), /one\.loop, CommonJS +two\.loop, ES module[^]*at callback 2/);
  assert.match(loopscope(['compare', 'one.loop'], { cwd }).stderr, /name a second file/);
});

test('it tells text, endings and errors from a difference of order', () => {
  const two = (left, right) => compare([programFile(left, 'a.js'), programFile(right, 'b.js')]);
  assert.match(two("console.log('1\\x1b');", 'console.log(2);'), /prints different text\.\na\.js: It prints "1\\x1b"\.\nb\.js: It prints "2"/);
  assert.match(two('process.exitCode = 0;', 'process.exitCode = 7;'), /end differently[^]*b\.js: .*7/);
  assert.match(compare(['-e', "require('fs'); setImmediate(() => {});"]), /\nES module: .*require is not defined/);
  const broken = loopscope(['compare', '-e', 'with ({}) {}']);
  assert.strictEqual(broken.status, 1);
  assert.match(broken.stderr, /ES module: /);
});

test('a long run is shown around its first difference', () => {
  const text = compare(['-e', `for (let i = 0; i < 500; i++) setImmediate(() => i === 300 && console.log(typeof require));`]);
  assert.match(text, /left out: 291[^]*302 \* .*\n +\| function +\| undefined\n[^]*left out: 170/);
});

test('the second run repeats no side effect, and adds none, unless allowed', () => {
  const run = (condition, args) => {
    const cwd = folderWith({ 'a.js': `if (${condition}) import('fs').then((fs) => fs.appendFileSync('log', 'x'));`, log: '' });
    const { status } = loopscope(['compare', 'a.js', ...args], { cwd });
    return [status, fs.readFileSync(path.join(cwd, 'log'), 'utf8')];
  };
  assert.deepStrictEqual(run('true', []), [1, 'x']);
  assert.deepStrictEqual(run('true', ['--allow-side-effects']), [0, 'xx']);
  assert.deepStrictEqual(run('!this', []), [0, '']);
});

for (const node of nodes.filter((each) => majorOf(each) !== majorOf(process.execPath))) {
  test(`against Node ${majorOf(node)}`, () => {
    const source = "setImmediate(() => process.nextTick(() => console.log('tick'))); setImmediate(() => console.log('next'));";
    const text = compare(['-e', source, '--node', process.execPath, '--node', node]);
    assert.match(text, new RegExp(`^ +Node ${process.versions.node} +Node ${majorOf(node)}\\.`));
    assert.match(text, majorOf(node) === 10 ? /before Node 11/ : /Both run the same/);
  });
}

test('on a terminal it opens at the first difference, and both sides step together', () => {
  inTerminal({ args: ['compare', programFile(AWAITS_IF_MODULE)] }, (terminal) => {
    terminal.sees('2 of 3: different', /CommonJS.*ES module/, /\Wtick .*\Wreaction /, "This ES module's top level");
    terminal.press('Right').sees('3 of 3: different', /\Wreaction .*\Wtick /);
    terminal.press('Right').sees('the end');
    terminal.press('Home').sees('1 of 3: same');
    terminal.press('Down', 'Down', 'Tab').sees(/nextTick +\[log\('tick'\) :1\].*nextTick +\[log\('tick'\) :1\]/);
    terminal.press(...Array(6).fill('Down')).sees('of 3: different');
    terminal.press('End', 'Up', 'Up').sees('3 of 3');
    terminal.press('d').sees('2 of 3: different', "This ES module's top level");
    terminal.resize(140, 40).sees(/Call stack.*Call stack/);
    terminal.press('q').assertRestored();
    assert.strictEqual(terminal.status(), 0);
  });
});
