'use strict';

const assert = require('assert');
const { loopscope, programFile, trace } = require('../support/loopscope');
const { onEachNode, ofKind } = require('./support');

/** The console lines and the enqueues between them, in order. */
function story({ steps }) {
  return steps.flatMap((step) => {
    if (step.kind === 'output') return [step.text.trim()];
    return step.kind === 'enqueue' ? step.jobs.map((job) => `+${job.type}`) : [];
  });
}

const countsAt = ({ outputs }, text) => outputs.find((step) => step.text === `${text}\n`).queues;

onEachNode('the job that adopts a thenable is queued by the call to resolve', (run) => {
  const result = run(`
    let resolve;
    new Promise((given) => { resolve = given; });
    console.log('before');
    resolve({ then() {} });
    console.log('after');`);
  assert.deepStrictEqual(story(result), ['before', '+adopt', 'after']);
});

onEachNode('a reaction waits until its promise settles', (run) => {
  const result = run(`
    let resolve;
    const promise = new Promise((given) => { resolve = given; });
    promise.then(() => {});
    (async () => { await promise; })();
    console.log('waiting');
    resolve();
    console.log('queued');`);
  assert.deepStrictEqual(story(result), ['waiting', '+reaction', '+await', 'queued']);
  assert.strictEqual(ofKind(result.steps, 'wait').length, 2);
});

onEachNode('a timer is queued from its due time, until it runs or is cleared', (run) => {
  const result = run(`
    console.log('start');
    const doomed = setTimeout(() => {}, 5);
    setTimeout(() => {}, 5);
    setTimeout(() => {}, 500);
    console.log('set');
    const until = Date.now() + 10;
    while (Date.now() < until);
    console.log('due');
    clearTimeout(doomed);
    console.log('cleared');`);
  assert.deepStrictEqual(['set', 'due', 'cleared'].map((text) => countsAt(result, text).timers), [0, 2, 1]);
});

onEachNode('refresh, abort and clearImmediate each end a wait', (run) => {
  const result = run(`
    const timer = setTimeout(() => console.log('refreshed', Date.now() - began), 100);
    const began = Date.now();
    setTimeout(() => timer.refresh(), 50);
    clearImmediate(setImmediate(() => console.log('never')));
    const controller = new AbortController();
    require('timers/promises').setTimeout(9000, 0, { signal: controller.signal }).catch(() => {});
    controller.abort();`);
  assert.match(result.stdout, /^refreshed 15[01]\n$/);
  assert.strictEqual(ofKind(result.steps, 'cancel').length, 3);
});

onEachNode('every callback that one wait reports is queued in poll at once', (run) => {
  const result = run(`
    for (const name of ['a', 'b', 'c']) require('fs').stat(__filename, () => console.log(name));`);
  assert.deepStrictEqual(['a', 'b', 'c'].map((text) => countsAt(result, text).poll), [2, 1, 0]);
});

onEachNode('a close callback is queued from uv_close, and a failed connect from its feeding', (run) => {
  const result = run(`
    const socket = require('net').connect(__filename + '.missing');
    console.log('connecting');
    socket.on('error', () => console.log('error'));
    socket.on('close', () => console.log('close'));`);
  assert.strictEqual(countsAt(result, 'connecting').pending, 1);
  assert.strictEqual(countsAt(result, 'error').close, 1);
  assert.deepStrictEqual(result.outputs.map((step) => step.phase), ['main', 'pending', 'close']);
});

onEachNode("Node's own jobs are hidden, and a library's are not", (run) => {
  const { steps } = run(`
    const library = require('vm').runInThisContext('() => process.nextTick(() => {})', '/x/node_modules/a/index.js');
    library();
    console.log('Node follows this with a tick');`, ['--housekeeping']);
  const ticks = ofKind(steps, 'start').filter((step) => step.type === 'tick');
  assert.deepStrictEqual(ticks.map((step) => step.housekeeping === true), [false, true]);
});

onEachNode('pool jobs show as the operation that was started, and wait for a free thread', (run) => {
  const result = run(`
    process.env.UV_THREADPOOL_SIZE = 1;
    require('crypto').pbkdf2('a', 'b', 1e5, 32, 'sha256', () => console.log('hash'));
    require('fs').access(__filename, () => console.log('access'));`);
  assert.strictEqual(result.stdout, 'hash\naccess\n');
  assert.deepStrictEqual(ofKind(result.steps, 'wait').map((job) => [job.type, job.api, job.line]), [['pool', 'pbkdf2', 3], ['pool', 'access', 4]]);
});

onEachNode('the phases come in the order of the libuv in use', (run, node) => {
  const { steps, stdout } = run('console.log(process.versions.uv); setTimeout(() => {}, 50);');
  const timersLast = Number(stdout.split('.')[1]) >= 45;
  const firstTurn = ofKind(steps, 'phase').filter((step) => step.turn === 1 && step.phase !== 'exit').map((step) => step.phase);
  const expected = ['timers', 'pending', 'prepare', 'poll', 'check', 'close', ...(timersLast ? ['timers'] : [])];
  assert.deepStrictEqual(firstTurn, expected, node);
});

onEachNode('a beforeExit listener can start the loop again', (run) => {
  const { outputs } = run(`
    process.once('beforeExit', () => { console.log('again'); setTimeout(() => console.log('timer'), 5); });
    process.on('exit', () => console.log('exit'));`);
  assert.deepStrictEqual(outputs.map((step) => step.phase), ['exit', 'timers', 'exit']);
});

onEachNode('poll does not plan to sleep for a timer that became due while a callback blocked', (run) => {
  const { steps } = run(`
    setTimeout(() => {}, 20);
    setTimeout(() => {
      const until = Date.now() + 200;
      while (Date.now() < until);
    }, 1);`);
  const afterBlocking = steps.slice(steps.findIndex((step) => step.kind === 'fold'));
  assert.deepStrictEqual(ofKind(afterBlocking, 'pollWait').filter((step) => step.timeoutMs !== 0), []);
  assert.strictEqual(ofKind(steps, 'pollWait').length, ofKind(steps, 'pollWoke').length);
});

onEachNode('jobs that process.exit drops are still shown, by name', (_run, node) => {
  const source = 'new Promise((resolve) => resolve(Promise.resolve())); setImmediate(function never() {}); console.log(1); process.exit();';
  const { stdout } = loopscope(['trace', '--node', node, '-e', source]);
  assert.match(stdout, /joins the promise queue/);
  assert.match(stdout, /\[never\]/);
});

onEachNode('a child with pipes waits as a child, and a DNS look-up as a pool job', (_run, node) => {
  const source = 'require("child_process").exec("true"); require("dns").lookup("localhost", () => {});';
  assert.match(loopscope(['trace', '--node', node, '-e', source]).stdout, /\[exec: child[^\]]*\] from line 1 is open/);
  const { steps } = trace(programFile(source), ['--node', node]);
  assert.deepStrictEqual(ofKind(steps, 'wait').filter((job) => job.api === 'lookup').map((job) => job.type), ['pool']);
});
