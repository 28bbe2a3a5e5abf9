// Labels and sentences must name the right function and the right timer.
'use strict';

const { test } = require('node:test');
const { sentences, assertSays } = require('./support');

test('a name that begins with a keyword is not taken for that keyword', () => {
  const program = 'function functionA() {}\nprocess.nextTick(() => functionA());\nclearTimeout(setTimeout(functionA, 9));';
  assertSays(sentences(program), ['puts [functionA()] in the nextTick queue', '[functionA] waits']);
});

test('a declaration that calls nothing keeps its name in a label', () => {
  const program = 'process.nextTick(() => { let sum = 0; });\nprocess.nextTick(() => { const now = Date.now(); });';
  assertSays(sentences(program), ['puts [let sum = 0] in', 'puts [Date.now()] in']);
});

test('poll sleeps until the soonest timer, not the one set first', () => {
  const program = 'setTimeout(function later() {}, 51);\nsetTimeout(function sooner() {}, 50);';
  assertSays(sentences(program), ['until the timer of [sooner] is due', '[sooner] runs']);
});

test("a timer among very many waiting jobs is not said to be Node's own", () => {
  const program = 'for (let i = 0; i < 200; i++) new Promise(() => {}).then(() => {});\nsetTimeout(() => {}, 50);';
  assertSays(sentences(program), ['until the next timer is due']);
});
