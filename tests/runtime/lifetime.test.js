'use strict';

const assert = require('assert');
const http = require('http');
const { test } = require('node:test');
const { eventually, programFile, stateOf, trace } = require('../support/loopscope');
const { follow, ofKind } = require('./support');

const isGone = (pid) => ['', 'Z'].includes(stateOf(pid));

const WITH_A_CHILD = `
  const child = require('child_process').spawn('sleep', ['600']);
  console.log('pids', process.pid, child.pid);`;

for (const signal of ['SIGKILL', 'SIGTERM', 'SIGINT', 'SIGHUP']) {
  test(`no process is left after ${signal}`, async () => {
    const run = follow(WITH_A_CHILD);
    const [, ...pids] = await run.printed(/pids (\d+) (\d+)\D/);
    assert.ok(!pids.some(isGone));
    run.child.kill(signal);
    await eventually(() => pids.every(isGone));
  });
}

test('the steps so far stay when Node is killed', async () => {
  const run = follow('console.log("pid", process.pid); for (;;);');
  process.kill(Number((await run.printed(/pid (\d+)\D/))[1]), 'SIGKILL');
  const { exit, steps } = await run.finished();
  assert.deepStrictEqual([exit.ending, exit.exitCode], ['signal', 137]);
  assert.strictEqual(ofKind(steps, 'output').length, 1);
});

test('a server can be followed while it answers', async () => {
  const run = follow(`
    const server = require('http').createServer((request, response) => {
      console.log('asked for', request.url);
      response.end('hello');
    }).listen(0, '127.0.0.1', () => console.log('port', server.address().port));`);
  const [, port] = await run.printed(/port (\d+)\D/);
  const answer = await new Promise((resolve) => {
    http.get({ host: '127.0.0.1', port, path: '/page', agent: false }, (response) => response.on('data', resolve));
  });
  assert.strictEqual(String(answer), 'hello');
  await run.printed(/asked for \/page/);
  run.child.kill('SIGINT');
  const { outputs, exit } = await run.finished();
  assert.strictEqual(outputs[1].phase, 'poll');
  assert.strictEqual(exit.ending, 'interrupted');
});

const ENDLESS = {
  'nextTick': 'function again() { process.nextTick(again); } again();',
  'promises': 'function again() { Promise.resolve().then(again); } again();',
  'an interval': 'setInterval(() => {}, 1000);',
  'output': 'for (;;) console.log("more");',
};
for (const [name, source] of Object.entries(ENDLESS)) {
  test(`endless ${name} stops at the step limit`, () => {
    const { exit } = trace(programFile(source), ['--max-steps', '5000']);
    assert.deepStrictEqual([exit.ending, exit.truncated], ['step_limit', true]);
    assert.ok(exit.step > 4900 && exit.step < 6000, `${exit.step}`);
  });
}

test('an endless loop stops at the timeout, with its frame on the stack', () => {
  const { exit, steps } = trace(programFile('function spin() {\n  for (;;);\n}\nspin();'), ['--timeout', '8']);
  assert.strictEqual(exit.ending, 'timeout');
  assert.strictEqual(ofKind(steps, 'fold')[0].line, 2);
});

test("a child's output keeps its place among the program's", () => {
  const { stdout } = trace(programFile(`
    for (let i = 0; i < 20; i++) {
      console.log('parent', i);
      require('child_process').execSync('echo child', { stdio: 'inherit' });
    }`));
  assert.strictEqual(stdout, Array.from({ length: 20 }, (_, i) => `parent ${i}\nchild\n`).join(''));
});
