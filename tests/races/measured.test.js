// Holds the search against plain Node: every common order is found and replays, and a program
// without a race has one. Arguments choose the programs whose names contain them.
'use strict';

const assert = require('assert');
const path = require('path');
const { test } = require('node:test');

const expected = require('../conformance/expected.json');
const { measuredOn } = require('../conformance/measured');
const { majorOf, nodes, trace } = require('../support/loopscope');
const { racesOf } = require('./support');

const COMMON_SHARE = 0.03;
const CLEAR_SHARE = 0.85;
const cwd = path.join(__dirname, '..', 'conformance', 'programs');
const parts = process.argv.slice(2);
const names = Object.keys(expected).filter((name) => parts.length === 0 || parts.some((part) => name.includes(part)));

function check(node, name, runs) {
  const { orders, complete } = racesOf(name, ['--node', node, '--allow-side-effects'], { cwd });
  const found = orders.map((order) => order.stdout);
  const total = runs.reduce((sum, run) => sum + run.count, 0);
  assert.ok(complete);
  if (!name.startsWith('race-')) return assert.deepStrictEqual(found, [runs[0].stdout]);

  const missed = runs.filter((run) => run.count >= COMMON_SHARE * total && !found.includes(run.stdout));
  assert.deepStrictEqual(missed, []);
  if (name.includes('worker')) return; // no token replays another thread
  const favourite = runs.find((run) => total >= 100 && run.count >= CLEAR_SHARE * total);
  if (favourite) assert.strictEqual(found[0], favourite.stdout);
  for (const order of orders) {
    const { stdout, steps } = trace(name, ['--node', node, '--schedule', order.schedule, '--housekeeping'], { cwd });
    assert.strictEqual(stdout, order.stdout);
    if (orders.length > 1) assert.strictEqual(steps.find((step) => step.step === order.step).kind, 'start');
  }
}

for (const node of nodes) {
  const major = majorOf(node);
  const measured = measuredOn(node);
  for (const name of names.filter(measured)) {
    test(`Node ${major}: ${name}`, () => check(node, name, measured(name)));
  }
}
