// The search reasons about which schedules matter. Schedules picked blindly must find nothing more.
'use strict';

const assert = require('assert');
const { test } = require('node:test');

const { programFile, trace } = require('../support/loopscope');
const { awaitersFrom, programFrom, scheduleFrom } = require('./generator');
const { racesOf } = require('./support');

const PROGRAMS = Number(process.env.LOOPSCOPE_TEST_RACE_PROGRAMS) || 6;
const SCHEDULES = 15;

function checkBlindly(source, seed) {
  const file = programFile(source);
  const found = racesOf(file).orders.map((order) => order.stdout);
  for (let i = 0; i < SCHEDULES; i++) {
    const token = scheduleFrom(seed * 1000 + i);
    const { stdout } = trace(file, ['--schedule', token]);
    assert.ok(found.includes(stdout), `${token} prints ${JSON.stringify(stdout)} for:\n${source}`);
  }
}

for (let seed = 1; seed <= PROGRAMS; seed++) {
  test(`callbacks ${seed}`, () => checkBlindly(programFrom(seed, 4), seed));
  test(`awaits ${seed}`, () => checkBlindly(awaitersFrom(seed, 2 + (seed % 2)), seed));
}
