// Every written puzzle, on every Node: plain Node's output is a right answer, and the puzzle fits.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { root, nodes, majorOf, trace } = require('../support/loopscope');
const { quiz, answerAsNode, shelf, linesAfter } = require('./support');

// What the two panes hold at 80x24.
const MAX_ROWS = 18;
const MAX_COLS = 55;
const MAX_OUTPUT_COLS = 16;

const puzzles = shelf('puzzles');
const { topics } = JSON.parse(fs.readFileSync(path.join(root, 'lessons', 'course.json'), 'utf8'));

test('there are sixty or more, each with a level, and --list names them all', () => {
  assert.ok(puzzles.length >= 60);
  assert.deepStrictEqual(puzzles.filter(({ id }) => !/\/[123]-/.test(id)), []);
  const listed = quiz(['--list', '--kind', 'order']).stdout.trimEnd().split('\n');
  assert.deepStrictEqual(listed.sort(), puzzles.map(({ id }) => id).sort());
});

test('every topic is the course\'s, has a name in each language, and has lessons that exist', () => {
  for (const { topic, id } of [...puzzles, ...shelf('questions')]) {
    assert.ok(topics[topic]?.length > 0, id);
    for (const lesson of topics[topic]) assert.ok(fs.existsSync(path.join(root, 'lessons', `${lesson}.md`)), lesson);
    assert.ok(require(path.join(root, 'assets', 'messages', 'en', 'topics.json'))[topic], topic);
  }
});

test('each fits an 80x24 screen', () => {
  for (const { id, file } of puzzles.filter((puzzle) => !puzzle.file.endsWith('.loop'))) {
    const rows = fs.readFileSync(file, 'utf8').trimEnd().split('\n');
    assert.ok(rows.length <= MAX_ROWS && rows.every((row) => row.length <= MAX_COLS), id);
  }
});

for (const node of nodes) {
  for (const { id, topic, file } of puzzles) {
    test(`${id} on Node ${majorOf(node)}`, () => {
      const args = ['--puzzle', id, '--node', node];
      const result = file.endsWith('.loop') ? quiz(args, trace(file).stdout) : answerAsNode(args, node, file);
      assert.strictEqual(result.status, 0, result.stdout + result.stderr);
      assert.match(result.stdout, /^Right\./m);
      assert.doesNotMatch(result.stdout, /exit code|first \d+ lines/);
      assert.strictEqual(result.stdout.includes('Timing decides here'), topic === 'races', result.stdout);

      const lines = linesAfter('In which order', result.stdout);
      assert.ok(new Set(lines).size >= 4 && lines.length <= 10, `${lines}`);
      assert.ok(lines.every((line) => line.length <= MAX_OUTPUT_COLS), `${lines}`);
    });
  }
}
