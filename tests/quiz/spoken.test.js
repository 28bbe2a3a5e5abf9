// Each spoken question's demo does what its answer says, on every Node.
'use strict';

const assert = require('assert');
const fs = require('fs');
const { test } = require('node:test');
const { nodes, majorOf, trace } = require('../support/loopscope');
const { quiz, shelf } = require('./support');

// What each answer claims of its demo: the lines printed, some with @ and their phase.
const claims = {
  'async-await/await-in-loops': /^200\|100\|for-of is over\|100\|200\|all is over\|forEach is over\|100\|200$/,
  'async-await/what-await-does': /^before await\|the caller goes on\|after await\|immediate$/,
  'browser/frames-and-timers': /^frame@render\|its microtask@render\|timer, after the paint@task$/,
  'browser/node-or-browser': /^nextTick: false\|microtask\|the page goes on$/,
  'browser/real-click': /^by code\|first\|second\|microtask\|by the user\|first\|microtask\|second$/,
  'browser/why-it-freezes': /^50 ms of microtasks@main\|first frame@render$/,
  'emitters/emit-is-synchronous': /^before emit\|heard\|after emit$/,
  'errors/try-catch-and-callbacks': /^uncaught: from a callback\|caught: from an await$/,
  'errors/unhandled-rejection': /^exit code 1$/,
  'io/thread-pool': /^the loop is free\|hash\|(hash\|)*stat/,
  'io/when-poll-sleeps': /^poll did not sleep\|poll slept until now$/,
  'microtasks/when-they-run': /^first immediate@check\|microtask@check\|nested microtask@check\|second immediate@check$/,
  'modules/commonjs-or-esm': /^top: promise\|top: tick\|timer: tick\|timer: promise$/,
  'next-tick/always-before-promises': /^script: tick\|script: promise\|in a job: promise\|in a job: tick$/,
  'next-tick/tick-or-immediate': /^tick@timers\|nested tick@timers\|immediate@check$/,
  'performance/heavy-work': /^immediate 1\|tick 1\|tick 2\|tick 3\|immediate 2\|other work\|immediate 3$/,
  'performance/starvation': /^20 ms of microtasks\|the 1 ms timer$/,
  'phases/describe-the-loop': /^poll@poll\|nextTick@poll\|promise@poll\|check@check\|close@close\|timers@timers$/,
  'phases/one-macrotask-queue': /^set second\|set first$/,
  'process/what-keeps-it-alive': /^the last timer\|beforeExit\|exit$/,
  'promises/combinators': /^all rejects\|race rejects\|150 ms\|allSettled fulfils\|any fulfils$/,
  'promises/what-is-async-in-a-promise': /^executor\|script\|link 1\|in between\|link 2$/,
  'races/timeout-or-immediate': /^script: \w+\|script: \w+\|I\/O: immediate\|I\/O: timeout$/,
  'stack/single-threaded': /^all three are waiting\|under 300 ms: true$/,
  'stack/sometimes-sync': /^after the call\|callback\|callback\|after the call$/,
  'timers/interval-or-timeout': /^start 1\|start 2\|end 1\|end 2$/,
  'timers/late-timer': /^stopped blocking\|100 ms or more: true$/,
  'timers/zero-delay': /^script\|microtask\|delay 1\|delay 0$/,
};

const questions = shelf('questions');

test('each has a claim here, and a question and an answer in both languages', () => {
  assert.deepStrictEqual(questions.map(({ id }) => id).sort(), Object.keys(claims));
  for (const { id, file } of questions) {
    for (const [language, demo] of [['en', '**The demo**'], ['zh', '**演示**']]) {
      const text = fs.readFileSync(file.replace(/\.\w+$/, `.${language}.md`), 'utf8');
      assert.ok(/^# .+\n\n/.test(text) && text.includes(demo), `${id} in ${language}`);
      assert.ok(quiz(['--puzzle', id, '--lang', language]).stdout.endsWith(text));
    }
  }
});

for (const node of nodes) {
  test(`the demos on Node ${majorOf(node)}`, () => {
    for (const { id, file } of questions) {
      const withPhases = claims[id].source.includes('@');
      const outputs = trace(file, ['--node', node]).outputs.filter((step) => step.stream === 'stdout');
      assert.match(outputs.map((step) => step.text.trim() + (withPhases ? `@${step.phase}` : '')).join('|'), claims[id]);
    }
  });
}
