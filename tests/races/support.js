// Runs `loopscope races` for the tests.
'use strict';

const assert = require('assert');
const { loopscope, programFile } = require('../support/loopscope');

const TIMER_OR_IMMEDIATE = "setTimeout(() => console.log('timer'), 0);\nsetImmediate(() => console.log('immediate'));\n";

function racesOf(file, args = [], options = {}) {
  // A limit on runs lifts the one on time, which a slow machine could reach.
  const limit = args.includes('--max-runs') ? [] : ['--max-runs', '1000'];
  const result = loopscope(['races', '--format', 'json', file, ...limit, ...args], options);
  assert.strictEqual(result.status, 0, result.stderr);
  return JSON.parse(result.stdout);
}

const races = (source, args, options) => racesOf(programFile(source), args, options);

/** Each order's lines joined by spaces, sorted. */
const printed = (result) => result.orders.map((order) => order.stdout.trim().replaceAll('\n', ' ')).sort();

module.exports = { TIMER_OR_IMMEDIATE, racesOf, races, printed };
