'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');

const { folderWith, loopscope, programFile } = require('../support/loopscope');
const { TIMER_OR_IMMEDIATE, printed, races } = require('./support');

const SILENT_RACE = 'let x = 1;\nsetTimeout(() => (x *= 2), 0);\nsetImmediate(() => (x += 1));\n';
const atExit = (value) => `process.on('exit', () => console.log(${value}));`;
const hashes = (names) => `for (const name of '${names}') require('crypto').pbkdf2('a', 'b', 1, 8, 'sha1', () => console.log(name));`;

test('a timer against an immediate takes two runs, and each order names the lines', () => {
  const result = races(TIMER_OR_IMMEDIATE);
  assert.deepStrictEqual(printed(result), ['immediate timer', 'timer immediate']);
  assert.deepStrictEqual([result.runs, result.complete, result.gaps], [2, true, []]);
  assert.deepStrictEqual(result.orders.map((order) => order.likelihood), ['usual', 'possible']);
  assert.strictEqual(result.orders[0].schedule, 'default');
  for (const { reason } of result.orders) assert.match(reason, /line 1.*line 2|line 2.*line 1/);
});

test('an order that no timing changes is guaranteed, after one run', () => {
  for (const source of [
    'Promise.resolve().then(() => console.log(1)); process.nextTick(() => console.log(2));',
    'setTimeout(() => console.log(1), 1); setTimeout(() => console.log(2), 2);',
    'for (let i = 0; i < 20000; i++) setTimeout(() => {}, 5);',
    `require('fs').stat('.', () => { ${TIMER_OR_IMMEDIATE} });`,
  ]) {
    const { runs, orders, gaps } = races(source);
    // Many timers may be long work, which is measured.
    const likelihood = gaps.includes('measured') ? 'usual' : 'guaranteed';
    assert.deepStrictEqual([runs, orders.map((order) => order.likelihood)], [1, [likelihood]], source);
  }
});

test('an order beyond the window is no guarantee, and a wider window finds the stall', () => {
  const source = "setTimeout(() => console.log('long'), 50); setTimeout(() => console.log('short'), 10);";
  assert.deepStrictEqual(races(source).orders.map((order) => order.likelihood), ['usual']);
  const { orders } = races(source, ['--window', '50']);
  assert.deepStrictEqual([orders[1].stdout, orders[1].likelihood], ['long\nshort\n', 'stall']);
});

test('timers that are set after an await race as those set in callbacks do', () => {
  const result = races(`const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
async function run(name, first, second) { await sleep(first); await sleep(second); console.log(name); }
run('A', 20, 20);
run('B', 30, 10);`);
  assert.deepStrictEqual(printed(result), ['A B', 'B A']);
});

test("loading Node's modules lets a timer that is already set win, unless it is unusually quick", () => {
  const { orders } = races(`${TIMER_OR_IMMEDIATE}require('http');`);
  assert.deepStrictEqual([orders[0].stdout, orders[0].schedule], ['timer\nimmediate\n', 'default']);
  assert.deepStrictEqual([orders[1].stdout, orders[1].likelihood], ['immediate\ntimer\n', 'possible']);
  assert.match(orders[1].reason, /loads its own modules/);
  assert.strictEqual(races(`${TIMER_OR_IMMEDIATE}require('net');`).orders[0].stdout, 'timer\nimmediate\n');
  const many = races(`${TIMER_OR_IMMEDIATE}for (const id of ['http2', 'https', 'readline', 'node:test']) require(id);`);
  assert.deepStrictEqual(many.orders.map((order) => [order.stdout, order.likelihood]), [['timer\nimmediate\n', 'usual']]);
  const alsoWrites = `${TIMER_OR_IMMEDIATE}require('stream'); console.log('script');`;
  assert.deepStrictEqual(printed(races(alsoWrites)), ['script immediate timer', 'script timer immediate']);
  const schedules = (source) => races(source).orders.map((order) => [order.stdout, order.schedule]);
  assert.deepStrictEqual(schedules(`require('http');${TIMER_OR_IMMEDIATE}`), schedules(TIMER_OR_IMMEDIATE));
});

test('a late wake-up lets the later of two chains of timers win', () => {
  const chain = (name, first, second) => `setTimeout(() => setTimeout(() => console.log('${name}'), ${second}), ${first});`;
  assert.deepStrictEqual(printed(races(chain('A', 8, 2) + chain('B', 9, 1))), ['A B', 'B A']);
  assert.deepStrictEqual(printed(races(chain('A', 2, 3) + chain('B', 4, 2))), ['A B', 'B A']);
});

test('a timer that follows another of its delay can lose a tie', () => {
  const result = races(`setTimeout(Object, 10);
setTimeout(() => console.log('single'), 10);
setTimeout(() => setTimeout(() => console.log('chain'), 5), 5);`);
  assert.deepStrictEqual(printed(result), ['chain single', 'single chain']);
});

test("the loser of a race for one promise is tried first, though it runs none of the program's code", () => {
  const start = "const fs = require('fs'); const late = (settle) => setTimeout(settle, 2, 'timer'); const show = (x) => console.log(x === 'timer' ? x : 'file');";
  for (const race of [
    "Promise.race([new Promise(late), fs.promises.stat('.')]).then(show);",
    "Promise.any([require('timers/promises').setTimeout(2, 'timer'), fs.promises.stat('.')]).then(show);",
    "Promise.all([new Promise((_, reject) => late(reject)), fs.promises.stat('none')]).catch(show);",
    "new Promise((resolve) => { late(resolve); fs.stat('.', resolve); }).then(show);",
    "const stat = fs.promises.stat('.'); new Promise((resolve) => { stat.then(resolve); setTimeout(resolve, 0, 'timer'); console.error('slow'); }).then(show);",
  ]) {
    assert.deepStrictEqual(printed(races(start + race)), ['file', 'timer'], race);
  }
});

test('file operations that are only gathered take one run', () => {
  const start = "const { readFile, stat } = require('fs').promises; const stopper = new AbortController(); const stop = () => stopper.abort();";
  for (const operation of ["async () => stat('.')", "() => stat('.').catch(() => null)", '() => readFile(__filename, stopper)']) {
    const { runs, orders } = races(`${start} Promise.all([...'123456'].map(${operation})).then(() => console.log(1));`);
    assert.deepStrictEqual([runs, orders[0].likelihood], [1, 'guaranteed'], operation);
  }
});

test('an abort races with the stages of a read', () => {
  const read = "require('fs').readFile(__filename, { signal }, (error) => console.log(error ? 'aborted' : 'read'));";
  for (const abort of ['const signal = AbortSignal.timeout(3);', 'const all = new AbortController(), { signal } = all; setTimeout(() => all.abort(), 3);']) {
    assert.deepStrictEqual(printed(races(abort + read)), ['aborted', 'read'], abort);
  }
});

test("no order is guaranteed where pool jobs may meet at a file, or V8's threads wake the loop", () => {
  const withFile = (work) => `require('fs').promises.open(__filename).then(async (file) => { ${work}; await file.close(); });`;
  for (const [gap, source] of [
    ['files', "const fs = require('fs'); fs.writeFile(`${__filename}.out`, '', () => {}); fs.existsSync(`${__filename}.out`);"],
    ['files', withFile('await Promise.all([file.read(), file.read()])')],
    ['outside', 'WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)).then(() => console.log(1));'],
  ]) {
    const { gaps, orders } = races(source, ['--allow-side-effects']);
    assert.deepStrictEqual([gaps.includes(gap), orders[0].likelihood], [true, 'usual'], source);
  }
  assert.deepStrictEqual(races(withFile('await file.read(); await file.read()')).gaps, []);
});

test('a callback that usually never runs is tried too', () => {
  const cleared = "const t = setTimeout(() => console.log('late'), 3); require('fs').stat('.', () => clearTimeout(t));";
  assert.deepStrictEqual(printed(races(cleared)), ['', 'late']);
  assert.deepStrictEqual(printed(races("setTimeout(() => console.log('ran'), 2); setImmediate(process.exit);")), ['', 'ran']);
  assert.deepStrictEqual(printed(races("setTimeout(() => console.log('ran'), 1).unref(); setImmediate(() => {});")), ['', 'ran']);
});

test('the exit code is part of an order', () => {
  const { orders } = races('setTimeout(() => process.exit(3), 0); setImmediate(() => process.exit(4));');
  assert.deepStrictEqual(orders.map((order) => order.exitCode).sort(), [3, 4]);
});

test('a pool job that waits for a thread cannot finish first', () => {
  const result = races(hashes('abc'), [], { env: { UV_THREADPOOL_SIZE: '2' } });
  assert.deepStrictEqual(printed(result), ['a b c', 'a c b', 'b a c', 'b c a']);
});

test('long pool jobs, which are timed as measured, finish in either order', () => {
  const source = "for (const name of 'ab') require('crypto').pbkdf2('a', 'b', 100000, 64, 'sha512', () => console.log(name));";
  const result = races(source);
  assert.deepStrictEqual([printed(result), result.gaps], [['a b', 'b a'], ['measured']]);
});

test('text that the order of callbacks decides is an order; times and random numbers are not', () => {
  assert.deepStrictEqual(printed(races(SILENT_RACE + atExit('x'))), ['3', '4']);
  assert.strictEqual(races(SILENT_RACE + atExit('process.pid, Math.random().toString(36)')).orders.length, 1);
  const timed = races(`const start = performance.now();\n${SILENT_RACE}${atExit('performance.now() - start')}`);
  assert.deepStrictEqual([timed.orders.map((order) => order.likelihood), timed.gaps], [['usual'], ['times']]);
});

test('what it cannot cover is said', () => {
  const cut = races(hashes('abc'), ['--max-runs', '2']);
  assert.deepStrictEqual([cut.runs, cut.complete, cut.gaps], [2, false, ['budget']]);
  const endless = races('setInterval(() => {}, 1);', ['--max-steps', '500']);
  assert.deepStrictEqual([endless.runs, endless.complete, endless.gaps], [1, false, ['cutShort']]);
  assert.deepStrictEqual(races('setTimeout(() => {}, Math.random());').gaps, ['random']);
  assert.ok(races("require('child_process').exec('true');", ['--allow-side-effects']).gaps.includes('outside'));
});

test('every run reads an input file from its start, and a pipe is declined', () => {
  const source = `console.log(require('fs').readFileSync(0, 'utf8'));\n${TIMER_OR_IMMEDIATE}`;
  assert.deepStrictEqual(printed(races(source, ['--stdin', programFile('in')])), ['in immediate timer', 'in timer immediate']);
  assert.ok(races(source, [], { input: 'in' }).gaps.includes('input'));
});

function withLog(source, args) {
  const cwd = folderWith({ 'a.js': `const note = () => require('fs').appendFileSync('log', 'x');\n${source}`, log: '' });
  const result = loopscope(['races', 'a.js', ...args], { cwd });
  return { ...result, effects: fs.readFileSync(path.join(cwd, 'log'), 'utf8').length };
}

test('a program with side effects runs once, unless more is allowed', () => {
  const refused = withLog(`note();\n${TIMER_OR_IMMEDIATE}`, []);
  assert.deepStrictEqual([refused.status, refused.effects], [1, 1]);
  assert.match(refused.stderr, /wrote files.*--allow-side-effects/);
  const allowed = withLog(`note();\n${TIMER_OR_IMMEDIATE}`, ['--allow-side-effects']);
  assert.deepStrictEqual([allowed.status, allowed.effects], [0, 2]);
  const once = withLog('note();', []);
  assert.deepStrictEqual([once.status, once.effects], [0, 1]);
  const counted = withLog('note();', ['--plain-runs', '3']);
  assert.deepStrictEqual([counted.status, counted.effects], [1, 1]);
});

test('a side effect that only another order reaches does not happen, in plain runs either', () => {
  const source = 'let done; setImmediate(() => (done = true)); setTimeout(() => done || note(), 3);';
  const stopped = withLog(source, []);
  assert.deepStrictEqual([stopped.status, stopped.effects], [0, 0]);
  assert.match(stopped.stdout, /not complete[^]*--allow-side-effects/);
  const counted = withLog(source, ['--plain-runs', '3']);
  assert.deepStrictEqual([counted.status, counted.effects], [1, 0]);
  assert.strictEqual(withLog(source, ['--allow-side-effects']).effects, 1);
});

test('plain runs are counted, for code without a file too', () => {
  const result = JSON.parse(loopscope(['races', '--format', 'json', '--plain-runs', '5', '-e', TIMER_OR_IMMEDIATE]).stdout);
  assert.deepStrictEqual([result.orders[0].plainRuns + result.orders[1].plainRuns, result.otherPlainRuns], [5, 0]);
});

test('text shows each order safely, from where it differs, in both languages', () => {
  const file = programFile(`for (let i = 0; i < 99; i++) console.log('\\x1b[2J');\n${TIMER_OR_IMMEDIATE}`);
  const { stdout } = loopscope(['races', file]);
  assert.match(stdout, /has 2 orders[^]*Order 1: usual\n.*earlier lines: 71[^]*\\x1b\[2J\n {2}\| timer\n[^]*--schedule default/);
  assert.ok(!stdout.includes('\x1b'));
  assert.match(loopscope(['races', file, '--lang', 'zh']).stdout, /有 2 种顺序/);
});

test('what cannot be searched gets a clear error', () => {
  const recording = path.join(folderWith({}), 'a.loop');
  loopscope(['record', '-e', '1', '-o', recording]);
  for (const [args, error] of [
    [[recording], /is a recording/],
    [['-e', 'let let'], /SyntaxError/],
    [['-e', '1', '--node', '/no/such/node'], /\/no\/such\/node/],
  ]) {
    const result = loopscope(['races', ...args]);
    assert.deepStrictEqual([result.status, result.stdout], [1, '']);
    assert.match(result.stderr, error);
  }
});
