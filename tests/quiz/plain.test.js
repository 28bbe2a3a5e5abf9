// Each kind of question, asked without a terminal.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { binary, root, execute, folderWith, programFile, loopscope } = require('../support/loopscope');
const { WRONG, newStudent, quiz, linesAfter } = require('./support');

const BASIC = `setTimeout(() => console.log('timer done'), 50);
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log('script');`;
const RACE = `setTimeout(() => console.log('timeout'), 0);
setImmediate(() => console.log('immediate'));
process.nextTick(() => console.log('tick'));`;

function expect(result, status, ...patterns) {
  const text = result.stdout + result.stderr;
  assert.strictEqual(result.status, status, text);
  for (const pattern of patterns) assert.match(text, pattern);
}

test('the lines are offered in the order of the source, and no answer gives nothing away', () => {
  const result = quiz(['-e', BASIC], '');
  expect(result, WRONG, /no answer was given/);
  assert.deepStrictEqual(linesAfter('In which order', result.stdout), ['timer done', 'promise', 'tick', 'script']);
  assert.doesNotMatch(result.stdout, /real output/);
  assert.doesNotMatch(quiz(['-e', BASIC, '--kind', 'type'], '').stdout, /^ {2}tick$/m);
});

test('typing is forgiven whatever cannot change its meaning', () => {
  for (const answer of [
    'script\ntick\npromise\ntimer done',
    '\n  script \r\n\r\n\ttick\r\npromise\r\ntimer   done\r\n',
    `'script',\n"Tick"\n“promise”\nｔｉｍｅｒ\u3000ｄｏｎｅ`,
    'script, tick，promise -> timer done',
    'script tick promise\ntimer done',
  ]) {
    expect(quiz(['-e', BASIC, '--kind', 'type'], answer), 0, /^Right\.$/m);
  }
});

test('lines that differ only in case or spaces are kept apart', () => {
  const code = `queueMicrotask(() => console.log('A')); console.log('a'); console.log(1, 2); console.log(12);`;
  expect(quiz(['-e', code], 'a\n1 2\n12\nA'), 0);
  expect(quiz(['-e', code], 'A\n1 2\n12\na'), WRONG, /line 1 is "a", not "A"/);
  expect(quiz(['-e', code], 'a\n12\n1 2\nA'), WRONG, /line 2 is "1 2", not "12"/);
});

test('the first wrong line is named and explained', () => {
  const ask = (answer) => quiz(['-e', BASIC], answer);
  expect(ask('script\npromise\ntick'), WRONG, /line 2 is "tick", not "promise"/, /empties the nextTick queue first/);
  expect(ask('script\ntock'), WRONG, /"tock" is never printed/, /Rule: after each callback/);
  expect(ask('script\nscript'), WRONG, /"script" is not printed again/);
  expect(ask('script\ntick'), WRONG, /there is more: output line 3 is "promise"/);
  expect(ask('script\ntick\npromise\ntimer done\nbye'), WRONG, /nothing follows.*"bye"/, /code 0/);
});

test('of repeated lines, the next one is explained', () => {
  const code = `console.log('x');\nsetTimeout(() => console.log('x'), 9);\nqueueMicrotask(() => console.log('y'));`;
  expect(quiz(['-e', code], 'x y x'), 0);
  expect(quiz(['-e', code], 'x x y'), WRONG, /line 2 is "y", not "x"/, /"x" is printed by .*setTimeout at line 2/);
});

test('each order of a race is right, and the usual one is named', () => {
  const usual = loopscope(['why', '-e', RACE]).stdout.match(/(?<=^ +\d {2})\w+$/gm);
  const named = new RegExp(`Usual: ${usual.join(' → ')}`);
  expect(quiz(['-e', RACE], usual.join('\n')), 0, /That is the usual order/, named);
  expect(quiz(['-e', RACE], `tick ${usual[2]} ${usual[1]}`), 0, /not the usual one/, named, /Also: .*\. If /);
  expect(quiz(['-e', RACE], 'timeout tick immediate'), WRONG, /line 1 is "tick"/, named);
});

test('a mistake after an unusual start is explained from that very order', () => {
  const code = `setTimeout(() => { queueMicrotask(() => console.log('t2')); console.log('t1'); }, 0);
setImmediate(() => { queueMicrotask(() => console.log('i2')); console.log('i1'); });`;
  expect(quiz(['-e', code], 't1 i1 t2 i2'), WRONG, /line 2 is "t2", not "i1"/, /is a microtask/);
  expect(quiz(['-e', code], 'i1 t1 i2 t2'), WRONG, /line 2 is "i2", not "t1"/, /is a microtask/);
});

test('times and random numbers do not hide an order', () => {
  const code = `${RACE}\nprocess.on('exit', () => console.log('drew', Math.random()));`;
  const [, usual, other] = quiz(['-e', code], 'x').stdout.match(/Usual: .*(drew \S+)\nAlso: .*(drew \S+)\. If/);
  assert.strictEqual(other, usual);
});

test('a very long line is one line', () => {
  const { stdout } = quiz(['-e', 'console.log("x".repeat(5000)); console.log("y")'], '');
  assert.deepStrictEqual(linesAfter('In which order', stdout).map((line) => line[0]), ['x', 'y']);
});

test('the next callback', () => {
  const ask = (answer) => quiz(['-e', BASIC, '--kind', 'next'], answer);
  expect(ask('c\n'), 0, /Printed so far\n {2}script\n/, /Right: log\('tick'\) \(line 3\)/);
  expect(ask(' B '), WRONG, /The answer is: log\('tick'\)/, /empties the nextTick queue first/);
  expect(ask('z'), WRONG, /"z" is none of the choices/);
});

test('the next callback is never asked where a race decides it', () => {
  const code = 'setTimeout(function a() {}, 0);\nsetImmediate(function b() {});';
  expect(quiz(['-e', code, '--kind', 'next'], 'a'), 1, /no question of the kind "next"/);
});

test('the queue, and the phase', () => {
  const queue = (answer) => quiz(['-e', BASIC, '--kind', 'where'], answer);
  expect(queue('nexttick'), 0, /prints "tick"\. Which queue/);
  expect(queue('b'), WRONG, /The answer is: nextTick queue/);
  const code = `console.log('start'); setImmediate(() => process.nextTick(() => console.log('tick')));`;
  const phase = (answer) => quiz(['-e', code, '--kind', 'where'], answer);
  expect(phase('check'), 0, /In which phase is the loop when "tick"/);
  expect(phase('poll'), WRONG, /The answer is: check/);
});

test('a long output is asked about as far as it fits', () => {
  const code = 'for (let i = 1; i <= 5000; i++) console.log(i);';
  const lines = Array.from({ length: 30 }, (_, index) => index + 1);
  expect(quiz(['-e', code], lines.slice(0, 16).join('\n')), 0, /first 16 lines/);
  expect(quiz(['-e', code], lines.join('\n')), 0);
  expect(quiz(['-e', code], lines.slice(0, 15).join('\n')), WRONG, /line 16 is "16"/);
});

test('a program that never ends is asked about as far as it got', () => {
  const code = `console.log('a'); console.log('b'); setInterval(() => {}, 1);`;
  expect(quiz(['-e', code, '--max-steps', '500'], 'a b'), 0, /first 2 lines/, /500 steps/);
});

test('without output, callbacks are asked about; without those either, it says so', () => {
  const code = 'setImmediate(function late() {});\nprocess.nextTick(function soon() {});';
  expect(quiz(['-e', code], 'b'), 0, /Which callback runs next/);
  expect(quiz(['-e', ''], 'a'), 1, /nothing to ask/);
  expect(quiz(['-e', 'console.log("only")'], 'only'), 0, /What does this program print/);
});

test('errors: stderr counts, but no stack trace or crash report does', () => {
  const code = `console.error(new Error('first')); console.log('\\x1b[31mred\\x1b[0m'); throw new Error('last');`;
  expect(quiz(['-e', code], 'Error: first\nred'), 0, /uncaught error/i);
  expect(quiz(['-e', 'let = = 1'], 'a'), 1, /SyntaxError|syntax error/i);
  expect(quiz(['--node', '/nowhere/node'], 'a'), 1, /nowhere/);
});

test('a program\'s text cannot steer the terminal', () => {
  const result = quiz(['-e', `console.log('\\x1b]0;x\\x07a'); console.log('b'); // \x1b[2J`], '\x1b[2J');
  expect(result, WRONG, /\\x1b\]0;x/);
  assert.doesNotMatch(result.stdout + result.stderr, /[\x1b\x07]/);
});

test('a program with side effects runs once, unless more is allowed', () => {
  const marks = path.join(folderWith({}), 'marks');
  const file = programFile(`require('fs').appendFileSync(${JSON.stringify(marks)}, 'x');\n${RACE}`);
  expect(quiz([file], 'timeout'), WRONG, /ran only once/);
  assert.strictEqual(fs.readFileSync(marks, 'utf8'), 'x');
  expect(quiz([file, '--allow-side-effects'], 'timeout'), WRONG, /2 orders/);
});

test('the answer is not the program\'s input; --stdin is', () => {
  const file = programFile(`console.log('got', require('fs').readFileSync(0, 'utf8').length); console.log('end');`);
  expect(quiz([file], 'got 0\nend'), 0);
  expect(quiz([file, '--stdin', programFile('abc')], 'got 3\nend'), 0);
  expect(quiz(['-'], BASIC), 1, /answer comes from standard input/);
  expect(quiz([file], 'x'.repeat(65537)), 1, /longer than 64 KB/);
});

test('a recording is asked about without Node', () => {
  const out = path.join(folderWith({}), 'basic.loop');
  loopscope(['record', '-e', BASIC, '-o', out]);
  expect(quiz([out, '--node', '/nowhere/node'], 'script, tick, promise, timer done'), 0, /console\.log\('script'\)/);
});

test('a stored recording takes the place of a puzzle\'s run', () => {
  const copy = folderWith({
    'lib/loopscope/lessons/course.json': '{"topics": {"timers": []}}',
    'lib/loopscope/lessons/puzzles/timers/1-stored.js': 'throw new Error("must not run")',
  });
  fs.mkdirSync(path.join(copy, 'bin'));
  fs.copyFileSync(binary, path.join(copy, 'bin/loopscope'));
  fs.symlinkSync(path.join(root, 'assets'), path.join(copy, 'lib/loopscope/assets'));
  loopscope(['record', '-e', BASIC, '-o', path.join(copy, 'lib/loopscope/lessons/puzzles/timers/1-stored.loop')]);
  const options = { input: 'script, tick, promise, timer done', env: newStudent() };
  expect(execute(path.join(copy, 'bin/loopscope'), ['quiz'], options), 0, /timers\/1-stored/);
});

test('a miss brings its topic back, and later the puzzle itself', () => {
  const student = newStudent();
  const next = () => quiz([], '', student).stdout.match(/[\w-]+\/\d-[\w-]+/)[0];
  assert.match(next(), /^stack\/1-/);
  expect(quiz(['--puzzle', 'errors/1-skips-to-catch'], 'climb', student), WRONG);
  assert.strictEqual(next(), 'errors/1-async-never-throws');
  assert.match(quiz(['--list'], '', student).stdout, /skips-to-catch \(to review\)/);

  const file = path.join(student.XDG_STATE_HOME, 'loopscope', 'progress.json');
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/\d{10}/g, (seconds) => seconds - 3600));
  assert.strictEqual(next(), 'errors/1-skips-to-catch');
});

test('in Chinese', () => {
  expect(quiz(['-e', BASIC, '--lang', 'zh'], 'script、promise'), WRONG, /第 2 行输出是“tick”，而不是“promise”/);
});

test('a request that makes no sense says why', () => {
  for (const [args, status, pattern] of [
    [['--topic', 'cooking'], 2, /no topic "cooking"; the topics are stack, timers/],
    [['--puzzle', '../course'], 2, /no puzzle/],
    [['--level', '4'], 2, /1\|2\|3/],
    [['-e', '1', '--seed', '1'], 2, /--seed .* does not go with a program/],
    [['--timeout', '1'], 2, /only to loopscope quiz FILE/],
    [['--puzzle', 'x', '--seed', '1'], 2, /--seed does not go with --puzzle/],
    [['--time', '9'], 2, /only with --interview/],
    [['--seed', '1', '--kind', 'spoken'], 2, /--kind spoken does not go/],
    [['--seed', '1', '--topic', 'emitters'], 1, /generated only for these topics: timers, /],
    [['--interview'], 1, /needs a terminal/],
  ]) {
    expect(quiz(args, ''), status, pattern);
  }
});
