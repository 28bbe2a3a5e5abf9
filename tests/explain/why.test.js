// The why command: where a line came from, and what decided the order of two.
'use strict';

const assert = require('assert');
const { test } = require('node:test');
const { loopscope } = require('../support/loopscope');
const { fileOf, why, assertSays } = require('./support');

const A = "() => console.log('A')";
const B = "() => console.log('B')";
const spin = (ms) => `for (const until = Date.now() + ${ms}; Date.now() < until; );\n`;
const RULE = false;
const TIMING = true;

const orders = [
  ['interview.js', 'outer start', 'inner', RULE, ['[interview.js] prints both']],
  ['interview.js', 'script end', 'timeout', RULE, ["[interview.js] itself schedules [log('timeout')] (line 9)"]],
  ['interview.js', 'tick', 'then', RULE, ['Node empties the nextTick queue first.']],
  ['interview.js', 'outer end', 'then', RULE, ['The promise queue is first in, first out, and [outer after await] (line 3) joined it before']],
  ['interview.js', 'then', 'timeout', RULE, ['is a microtask, and all microtasks run before the loop goes on']],
  ['module-order.mjs', 'microtask', 'tick', RULE, ["This ES module's top level runs inside a promise job."]],
  [`queueMicrotask(() => { process.nextTick(${B}); queueMicrotask(${A}); });`, 'A', 'B', RULE, ['was queued from inside a promise job']],
  ['two-chains.js', 'a3', 'b3', RULE, ["that goes back to [log('a1')] (line 2) running before [log('b1')] (line 6)"]],
  ['two-chains.js', 'b1', 'a3', RULE, ["[log('a3')] (line 4) still waits for its promise, which has to wait for [log('a2')] (line 3)"]],
  ['handover.js', 'opening', 'through', RULE, ['settled only when [opener] (line 5) runs']],
  ['handover.js', 'first', 'through', RULE, ['has to wait for [opener]', 'is due at 10 ms, and that of [opener] (line 5) only at 30 ms']],
  ['after-read.js', 'immediate', 'timeout', RULE, ["it reaches the check phase, for [log('immediate')] (line 4), before the next timers phase"]],
  ['interval.js', 'beat 1', 'beat 2', RULE, [/^\[beat\] \(callback \d\) is the next repetition of the interval/]],
  ['interval.js', 'next turn', 'beat 1', RULE, ['is not due until 100 ms']],
  [`setTimeout(${A}, 5); setTimeout(${B}, 5);`, 'A', 'B', RULE, ['Both timers have a delay of 5 ms']],
  [`setTimeout(${A}, 1); setTimeout(${B}, 2);`, 'A', 'B', RULE, ['is due at 1 ms']],
  [`setTimeout(${B}, 2); setTimeout(${A}, 1);`, 'A', 'B', TIMING, ['is due at 1 ms']],
  [`setTimeout(() => {}, 100);${spin(80)}setTimeout(${B}, 50); setTimeout(${A}, 100);${spin(120)}`, 'A', 'B', RULE, ['runs all that are due in one list before the next']],
  [`setImmediate(() => { setTimeout(${B}); setImmediate(${A}); });`, 'A', 'B', TIMING, ['The loop passes the timers phase at']],
  [`setTimeout(${A}); setImmediate(${B}); console.log('first');`, 'A', 'B', TIMING, ['is already due (1 ms)']],
  [`setTimeout(${A}); setImmediate(${B});${spin(20)}`, 'A', 'B', RULE, ['is already due (1 ms)']],
  [`setImmediate(() => { setTimeout(${B}); setImmediate(() => process.nextTick(${A})); });`, 'A', 'B', TIMING, ['is a microtask', 'That goes back to', 'The loop passes the timers phase']],
  [`const { stat } = require('fs'); stat('.', ${A}); stat('.', ${B});`, '1', '2', TIMING, ['The loop has no rule for this']],
  [`process.on('exit', ${B}); setTimeout(${A});`, 'A', 'B', RULE, ["Node emits 'exit'"]],
];

for (const [program, first, second, byTiming, wanted] of orders) {
  test(`${first} before ${second} in ${program}`, () => {
    const lines = why(program, first, second);
    assertSays(lines, wanted);
    assert.notStrictEqual(lines[0], 'They came the other way round.');
    assert.strictEqual(/timing decided/.test(lines.at(-1)), byTiming, lines.join('\n'));
    assert.deepStrictEqual(lines.filter((line) => /\{[a-z_]+\}/.test(line)), []);
  });
}

test('a question that has the order wrong is told so', () => {
  assert.strictEqual(why('interview.js', 'timeout', 'tick')[0], 'They came the other way round.');
});

test('one line gets its chain: scheduled, waiting, ready, run, printed, and the rule', () => {
  assert.deepStrictEqual(why('handover.js', 'through').map((line) => line.split(/(?<=\.) /)[0]), [
    "[handover.js] schedules [log('through')] at line 3.",
    "[log('through')] waits for the promise from line 2.",
    '[opener] is running.',
    "[log('through')] runs because the promise from line 2 was fulfilled and it is now first in the promise queue.",
    'The call at line 3 writes "through" to stdout.',
    'Rule: promise jobs run first in, first out, after the queued ticks.',
  ]);
});

test("a chain passes over Node's own stages, and a long one is elided", () => {
  assertSays(why('after-read.js', 'tick'), ['[after-read.js] sets off work for line 2', "schedules [log('tick')] at line 5"]);
  const lines = why("(function hop(n) { if (n) setImmediate(hop, n - 1); else console.log('end'); })(5000);", 'end');
  assert.match(lines[0], /only its last links are shown/);
  assert.ok(lines.length < 12);
});

test('without a question it lists the lines and the timing', () => {
  assertSays(why('late-timer.js'), [
    '  1  slow', 'setTimeout at line 1, in the timers phase of turn', '  2  late', '  3  much later',
    /^Longest callback: 5\d ms, \[slow\]$/, /^Event-loop lag.*: 5\d ms/, /^Most delayed timer: 4\d ms late, \[log\('late'\)\]$/,
  ]);
});

test('lines are counted as the console shows them, and whole text beats a part', () => {
  const program = "process.stdout.write('late');\nconsole.log('r\\ntwo');\nsetTimeout(() => console.log('late'));\n";
  assertSays(why(program), ['  1  later', '  2  two', '  3  late']);
  assert.deepStrictEqual(why(program, 'late'), why(program, '3'));
});

test('a line that is not there is one clear error', () => {
  const { status, stderr } = loopscope(['why', fileOf('two-chains.js'), '7']);
  assert.match(stderr, /^loopscope: no console line has the number or text "7"; there are 6,[^\n]*\n$/);
  assert.strictEqual(status, 1);
});

test("a pool job that beat a file's later stage won by timing", () => {
  const program = "const fs = require('fs');\nfs.readFile(__filename, () => console.log('read'));\nfs.stat('.', () => console.log('stat'));";
  assert.match(why(program, 'stat', 'read').at(-1), /timing decided this/);
});

test('a timer beats by timing only a chain of timers that could be due before it', () => {
  const single = "setTimeout(() => console.log('single'), 30);";
  const chain = "new Promise((resolve) => setTimeout(resolve, 10)).then(() => setTimeout(() => console.log('chain'), 20));";
  assert.doesNotMatch(why(single + chain, 'single', 'chain').at(-1), /timing decided this/);
  const sleep = 'const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));';
  for (const program of [
    chain + single,
    `setTimeout(Object, 30);${single}${chain}`,
    `setTimeout(Object, 30); clearTimeout(setTimeout(Object, 30));${single}${chain}`,
    `${single} setTimeout(Object, 29); setTimeout(() => setTimeout(() => console.log('chain'), 29), 1);`,
    `${sleep} const early = sleep(9); ${single}
    Promise.race([sleep(10), early.then(() => sleep(1))]).then(() => sleep(20)).then(() => console.log('chain'));`,
    `let n = 0; const id = setInterval(() => { if (++n === 1) ${single} if (n === 4) console.log('chain'), clearInterval(id); }, 10);`,
  ]) {
    assert.match(why(program, 'single', 'chain').at(-1), /timing decided this/, program);
  }
});

test("a request's chain begins with the call that opened the server", () => {
  const program = `const http = require('http');
const server = http.createServer((request, response) => { console.log('asked'); response.end(); server.close(); });
server.listen(0, '127.0.0.1', () => http.get({ host: '127.0.0.1', port: server.address().port, agent: false }));`;
  assert.match(why(program, 'asked')[0], /sets off work for line 3 that leads to \[log\('asked'\)\]/);
});
