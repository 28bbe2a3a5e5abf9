'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { loopscope, nodes, programFile, root } = require('../support/loopscope');
const { course, ids, taskOf } = require('./sample');

for (const node of nodes) {
  test(`every lesson is true on ${node}`, () => {
    const { status, stdout, stderr } = loopscope(['lesson', '--check', '--node', node]);
    assert.deepStrictEqual([status, stderr], [0, '']);
    assert.deepStrictEqual(stdout.match(/^ok +\S+$/gm), ids.map((id) => `ok      ${id}`));
  });
}

test('the index names every lesson once, and each is in both languages', () => {
  const files = fs.readdirSync(path.join(root, 'lessons')).filter((name) => name.endsWith('.md'));
  assert.deepStrictEqual(files.sort(), ids.flatMap((id) => [`${id}.md`, `${id}.zh.md`]).sort());
  assert.deepStrictEqual(Object.values(course.topics).flat().filter((id) => !ids.includes(id)), []);
});

test('--list gives every id with its title in the chosen language', () => {
  const { stdout } = loopscope(['lesson', '--list', '--lang', 'zh']);
  const rows = [...stdout.matchAll(/^ +\d+ {2}(\S+) +(.*)$/gm)];
  assert.deepStrictEqual(rows.map((row) => row[1]), ids);
  assert.strictEqual(rows[1][2], '调用栈');
});

for (const id of ids) {
  test(`${id}: printing the wanted lines from one callback does not pass`, () => {
    const { lines, exitCode } = taskOf(id);
    const logs = lines.map((line) => `console.log(${JSON.stringify(line)});`).join('\n');
    for (const code of [logs, `setTimeout(() => {${logs}});`, `queueMicrotask(() => {${logs}});`]) {
      const answer = programFile(`process.exitCode = ${exitCode};\n${code}`);
      const { status, stderr } = loopscope(['lesson', id, '--answer', answer]);
      assert.strictEqual(status, 1);
      assert.match(stderr, /The order is right, but/);
    }
  });
}
