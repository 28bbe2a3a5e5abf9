// What the cheat sheet and the model answers say beyond their demos, on every Node.
'use strict';

const assert = require('assert');
const { test } = require('node:test');
const { nodes, majorOf, execute, programFile, trace } = require('../support/loopscope');

// Started from a timer, each line names where the cheat sheet says that it runs.
const QUEUES = `
const say = (place) => () => console.log(place);
setTimeout(() => {
  const done = [];
  new Promise(() => done.push(1));
  new (require('events'))().on('x', () => done.push(2)).emit('x');
  (async () => done.push(3))();
  console.log(done.length === 3 ? 'timers' : 'not at once');
  process.nextTick(say('nextTick'));
  Promise.resolve().then(say('promise'));
  (async () => (await 0, say('promise')()))();
  queueMicrotask(say('promise'));
  const interval = setInterval(() => (clearInterval(interval), say('timers')()), 1);
  require('fs').stat('.', say('poll'));
  require('crypto').randomBytes(1, say('poll'));
  setImmediate(say('check'));
  const net = require('net');
  const server = net.createServer((peer) => peer.end('x')).listen(0, '127.0.0.1', () => {
    const socket = net.connect(server.address().port, '127.0.0.1').on('close', say('close'));
    socket.on('data', () => (say('poll')(), socket.destroy(), server.close()));
  });
}, 1);`;

const PROGRAMS = {
  'a delay that is missing, too small, too large or no number is 1': [
    `console.log([undefined, 0.5, -1, 'x', 2 ** 31].map((ms) => setTimeout(() => {}, ms)._idleTimeout).join())`,
    '1,1,1,1,1',
  ],
  'returning a promise from a link costs two extra jobs': [
    `let jobs = 0;
     (async () => { for (; jobs < 9; jobs++) await 0; })();
     Promise.resolve().then(() => 1).then(() => console.log(jobs));
     Promise.resolve().then(() => Promise.resolve(1)).then(() => console.log(jobs));`,
    '2\n4',
  ],
  'an error in a listener comes out of emit': [
    `try { new (require('events'))().on('x', () => { throw 'out'; }).emit('x'); } catch (error) { console.log(error); }`,
    'out',
  ],
  'process.exit skips beforeExit, and drops what waits': [
    `process.on('beforeExit', () => console.log('no')).on('exit', () => console.log('exit'));
     setImmediate(() => console.log('no'));
     process.exit();`,
    'exit',
  ],
  'awaiting two promises one by one leaves the second unhandled': [
    `process.on('unhandledRejection', (name) => console.log('unhandled', name));
     const slow = () => new Promise((done) => setTimeout(done, 5));
     (async () => { const both = [slow(), Promise.reject('alone')]; await both[0]; await both[1]; })().catch(() => {});
     Promise.all([slow(), Promise.reject('in all')]).catch(() => {});`,
    'unhandled alone',
  ],
};

for (const node of nodes) {
  test(`the cheat sheet's queues on Node ${majorOf(node)}`, () => {
    const { outputs } = trace(programFile(QUEUES), ['--node', node]);
    assert.strictEqual(outputs.length, 11);
    for (const step of outputs) assert.strictEqual(step.microtask === 'none' ? step.phase : step.microtask, step.text.trim());
  });

  for (const [claim, [code, output]] of Object.entries(PROGRAMS)) {
    test(`${claim}, on Node ${majorOf(node)}`, () => assert.strictEqual(execute(node, ['-e', code]).stdout.trim(), output));
  }
}
