// Each program prints the same traced as in a plain browser, and its steps are what they should be.
// Arguments choose the programs whose names contain them.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { after, describe, it } = require('node:test');

const { PlainBrowser, traceInBrowser } = require('./support');

const folder = path.join(__dirname, 'programs');
const parts = process.argv.slice(2);
const names = fs.readdirSync(folder).filter((name) => name.includes('.') && (parts.length === 0 || parts.some((part) => name.includes(part))));

const places = ({ outputs }) => outputs.map(({ text, phase, microtask, queues }) =>
  `${text.trim()}: ${phase}${microtask === 'none' ? '' : ' microtask'} ${queues.promise}`);
const started = ({ steps }) => steps.filter(({ kind }) => kind === 'start').map(({ type, api }) => (api ? `${type} ${api}` : type));
const equal = (view, expected) => (trace) => assert.deepStrictEqual(view(trace), expected);

/** What must hold besides the output. */
const checks = {
  'task-microtask-order.js': equal(places, ['script: main 2', 'promise: main microtask 1', 'microtask: main microtask 0', 'end: task 0']),
  'frames.js': equal(places, ['first: render 0', 'microtask: render microtask 0', 'second number: render 0', 'end: render 0']),
  'idle.js': equal(places, ['idle number: idle 0', 'end: idle microtask 0']),
  'resize-observer.js': equal(places, ['frame: render 0', 'end: render 0']),
  'mutation-observer.js': equal(places, ['true: main 3', 'before: main microtask 2', 'changes 2 true: main microtask 1', 'end: main microtask 0']),
  'real-click.html': equal(started, ['script', 'event click', 'reaction then', 'event click', 'reaction then', 'event click', 'timeout setTimeout']),
  'scripted-click.html': equal(({ outputs }) => outputs.map(({ stack }) => stack.length), [1, 2, 2, 1, 1, 1]),
  'message-channel.js': equal(({ outputs }) => outputs.map(({ queues }) => queues.task), [2, 2, 1, 0]),
  'window-message.js': equal(started, ['script', ...Array(2).fill(['message postMessage', 'microtask queueMicrotask', 'event message']).flat()]),
  'worker.js': equal(started, ['script', 'event message', 'event message']),
  'fetch.js': (trace) => assert.deepStrictEqual(started(trace).slice(0, 3), ['script', 'fetch fetch', 'reaction then']),
  'unhandled-rejection.js': equal(({ stderr }) => stderr, ''),
  'scripts-share-globals.html': equal(({ outputs }) => outputs.map(({ stack }) => stack[0].line), [8, 13, 14, 15]),
  'nested-timers.js': equal(({ steps }) => steps.filter(({ kind }) => kind === 'wait').map(({ clamped }) => Number(Boolean(clamped))), [0, 0, 0, 0, 0, 0, 1, 1]),
  'long-task.js': ({ steps }) => assert.ok(steps.find(({ kind }) => kind === 'end').framesMissed >= 7),
  'uncaught-errors.js'({ steps, outputs }) {
    assert.deepStrictEqual(steps.filter(({ kind }) => kind === 'uncaught').map(({ stack }) => stack[0].line), [12, 4, 8]);
    assert.deepStrictEqual(outputs.find(({ text }) => text === 'end\n').stack.map(({ line }) => line), [10]);
  },
};

describe('traced and plain', { concurrency: 2 }, () => {
  const plain = new PlainBrowser();
  after(() => plain.close());
  let plainIsFree = Promise.resolve();

  for (const name of names) {
    it(name, async () => {
      const file = path.join(folder, name);
      const clicks = [...fs.readFileSync(file, 'utf8').matchAll(/click: (\S+)/g)].map((match) => match[1]);
      const expected = (plainIsFree = plainIsFree.then(() => plain.output(file, clicks)));
      const trace = await traceInBrowser(file, clicks.flatMap((selector) => ['--click', selector]));
      assert.strictEqual(trace.stdout, await expected);
      assert.strictEqual(trace.exit.ending, 'exited');
      checks[name]?.(trace);
    });
  }
});
