// A browser's microtask queue is found by markers; under Node it is read from V8. They must agree.
// LOOPSCOPE_SEEDS=1-2000 runs it long.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { describe, it } = require('node:test');

const { generate } = require('../agent/generator');
const { parseTrace, programFile, root } = require('../support/loopscope');
const { run, traceInBrowser } = require('./support');

const NODE_API = /\brequire\(|\bprocess\.|\bsetImmediate\b|\bimport\b|\bBuffer\b|\b__filename\b/;
const SEEDS_A_PAGE = 20;

/** The two runtimes print objects differently and order timers differently, so only first words count. */
function queuesOf({ outputs }) {
  return outputs.filter(({ stream }) => stream === 'stdout').map(({ text, queues, microtask, stack }) =>
    `${text.split(/\s/)[0]}: ${queues.promise} queued, in ${microtask}, lines ${stack.map(({ line }) => line)}`);
}

async function bothRuntimes(file) {
  const inNode = queuesOf(parseTrace(await run(['trace', '--format', 'json', file])));
  assert.notStrictEqual(inNode.length, 0);
  return [queuesOf(await traceInBrowser(file)), inNode];
}

/** Generated programs, one after another, with timers in place of Node's own queues. */
function generatedPage(seeds) {
  const bodies = seeds.map((seed) => generate(seed)
    .replace(/^[^]*?'uncaughtException'.*\n/, '')
    .replace(/\bsetImmediate\b|\bprocess\.nextTick\b/g, 'later.push'));
  return `const later = [];
globalThis.process?.on('unhandledRejection', () => {});
const clearImmediate = () => {};
const surviving = (callback) => () => { try { callback(); } catch {} };
const queueMicrotask_ = (callback) => queueMicrotask(surviving(callback));
const programs = [${bodies.map((body) => `() => {${body.replace(/\bqueueMicrotask\b/g, '$&_')}}`).join(',\n')}];
(function next() {
  const work = later.shift() || programs.shift();
  if (work) setTimeout(next), surviving(work)();
})();`;
}

describe('the promise queue at each output', { concurrency: 2 }, () => {
  const folder = path.join(root, 'tests', 'conformance', 'programs');
  for (const name of process.env.LOOPSCOPE_SEEDS ? [] : fs.readdirSync(folder)) {
    if (NODE_API.test(fs.readFileSync(path.join(folder, name), 'utf8'))) continue;
    it(name, async () => {
      const [inBrowser, inNode] = await bothRuntimes(path.join(folder, name));
      assert.deepStrictEqual(inBrowser.sort(), inNode.sort());
    });
  }

  it('thenables in for await and yield', async () => {
    const file = programFile(`let ticks = 0;
      (function tick() { if (ticks++ < 14) { console.log('tick'); Promise.resolve().then(tick); } })();
      const thenable = { then(resolve) { resolve('thenable'); } };
      async function* inner() { yield thenable; yield* [thenable, Promise.resolve('promise')]; return thenable; }
      (async () => { for await (const word of inner()) console.log(word); })();
      (async () => { for await (const word of [thenable, Promise.reject('rejected')]) console.log(word); })().catch(console.log);
      Promise.all([1, 2].map(async (number) => await number)).then(() => console.log('all'));`);
    assert.deepStrictEqual(...await bothRuntimes(file));
  });

  it('two async handlers that are adopted in a row', async () => {
    const file = programFile(`Promise.resolve().then(async () => {
      console.log(await Promise.reject().catch(async () => { await new Promise((resolve) => resolve()); return 'inner'; }));
    });`);
    assert.deepStrictEqual(...await bothRuntimes(file));
  });

  const [first, last] = (process.env.LOOPSCOPE_SEEDS || '1-40').split('-').map(Number);
  for (let from = first; from <= last; from += SEEDS_A_PAGE) {
    const seeds = Array.from({ length: Math.min(SEEDS_A_PAGE, last - from + 1) }, (_, i) => from + i);
    it(`seeds from ${from}`, async () => assert.deepStrictEqual(...await bothRuntimes(programFile(generatedPage(seeds)))));
  }
});
