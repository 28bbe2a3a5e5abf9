// Holds `trace` against what plain Node was measured to do; expected.json has the measurements.
// Arguments choose the programs whose names contain them.
'use strict';

const assert = require('assert');
const { execFile } = require('child_process');
const fs = require('fs');
const path = require('path');
const { describe, it, test } = require('node:test');

const { LIMIT_MS, binary, environment, majorOf, nodes, parseTrace } = require('../support/loopscope');
const expected = require('./expected.json');
const { measuredOn } = require('./measured');

const programs = path.join(__dirname, 'programs');
const parts = process.argv.slice(2);
const names = Object.keys(expected).filter((name) => parts.length === 0 || parts.some((part) => name.includes(part)));

function run(node, name) {
  return new Promise((resolve) => {
    const options = { cwd: programs, env: environment, timeout: LIMIT_MS, maxBuffer: 2 ** 28 };
    const args = ['trace', '--format', 'json', '--node', node, name];
    execFile(binary, args, options, (error, stdout, stderr) => resolve({ error, stdout, stderr })).stdin.end();
  });
}

/** Samples can miss a rare order, so a race may give one that only another version showed. */
function allowedResults(name, measured) {
  const runs = name.startsWith('race-') || !measured ? Object.values(expected[name].outputs).flat() : measured;
  return new Set(runs.map(({ stdout, exitCode }) => JSON.stringify([stdout, exitCode])));
}

/** A row leaves out what could not be measured. */
function checkLog(name, step, row) {
  const lines = step.stack.filter((frame) => frame.file?.endsWith(name)).map((frame) => frame.line);
  const got = { phase: step.phase, microtask: step.microtask, depth: lines.length, line: lines[0], ...step.queues };
  const want = { ...got, ...row.queues };
  if (row.phase) want.phase = row.phase;
  if (row.microtask) want.microtask = row.microtask;
  if (row.lines?.length) Object.assign(want, { depth: row.lines.length, line: row.lines[0] });
  assert.deepStrictEqual({ at: row.text, ...got }, { at: row.text, ...want });
}

async function check(node, major, name, measured) {
  const result = await run(node, name);
  assert.ifError(result.error);
  const { outputs, exit, stdout, status } = parseTrace(result);
  assert.deepStrictEqual([exit.kind, exit.truncated], ['exit', false]);
  const got = JSON.stringify([stdout, status]);
  const allowed = allowedResults(name, measured);
  assert.ok(allowed.has(got), `got ${got}, want one of ${[...allowed].join(' ')}`);

  const rows = expected[name].logsOnNode20;
  if (major !== 20 || !rows?.length) return;
  const logs = outputs.filter((step) => step.stream === 'stdout');
  assert.strictEqual(logs.length, rows.length);
  rows.forEach((row, index) => checkLog(name, logs[index], row));
}

test('every program has measurements, and some were chosen', () => {
  assert.deepStrictEqual(fs.readdirSync(programs).sort(), Object.keys(expected).sort());
  assert.notStrictEqual(names.length, 0);
});

for (const node of nodes) {
  const major = majorOf(node);
  const measured = measuredOn(node);
  describe(`Node ${major}`, { concurrency: 2 }, () => {
    for (const name of names) it(name, () => check(node, major, name, measured(name)));
  });
}
