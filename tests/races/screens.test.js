// The search in a terminal: its question on the command line, and the dashboard.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');

const { binary, folderWith } = require('../support/loopscope');
const { inDashboard, inTerminal } = require('../support/terminal');

// On every Node the immediate usually wins here.
const RACE = "setImmediate(() => {\nsetTimeout(() => console.log('T'), 0);\nsetImmediate(() => console.log('I'));\n});\n";
const WRITES = `require('fs').appendFileSync('log', 'x');\n${RACE}`;
const effectsIn = (cwd) => fs.readFileSync(path.join(cwd, 'log'), 'utf8').length;

test('the dashboard marks the deciding step, and switches to the other order and back', () => {
  inDashboard(RACE, { ready: 'r other orders' }, (terminal) => {
    terminal.sees(/─\?─/);
    terminal.press('Right', 'Right').sees("Timing decided this: r shows all 2 orders. [log('I')] runs");
    terminal.press('r').sees('▶ Order 2: possible', 'T · I', 'showing', 'search is complete');
    terminal.press('Enter').sees('Order 2. If the clock', 'callback 3 of 4', 'run ended');
    terminal.press('End').sees(/\WT\s[^]*\WI\s/);
    terminal.press('r').sees('▶ Order 1: usual');
    terminal.press('Enter').sees('Order 1. With the usual timing', 'callback 3 of 4');
  });
});

test('a class that is guessing sees no marks', () => {
  inDashboard(RACE, { ready: 'r other orders' }, (terminal) => terminal.press('a').lacks('other orders'));
});

test('a saved program is searched anew', () => {
  inDashboard(RACE, { ready: 'r other orders' }, (terminal, cwd) => {
    fs.writeFileSync(path.join(cwd, 'program.js'), "console.log('calm');\n");
    terminal.sees('calm', 'callback 1 of 1', 'run ended');
    terminal.lacks('other orders');
    terminal.press('r').sees('has one order', 'guaranteed');
  });
});

test('after side effects it asks before it searches, and before it switches', () => {
  inDashboard(WRITES, { ready: 'callback 1 of 4' }, (terminal, cwd) => {
    terminal.sees('run ended');
    terminal.press('r').sees('wrote files');
    terminal.press('n').lacks('wrote files');
    assert.strictEqual(effectsIn(cwd), 1);
    terminal.press('r', 'y').sees('search is complete');
    terminal.press('Enter').sees('wrote files');
    assert.strictEqual(effectsIn(cwd), 3);
    terminal.press('y').sees('Order 2. If', 'run ended');
    assert.strictEqual(effectsIn(cwd), 4);
  });
});

for (const [answer, status, effects] of [['y', 0, 2], ['n', 1, 1]]) {
  test(`races asks on a terminal, and heeds "${answer}"`, () => {
    const cwd = folderWith({ 'a.js': WRITES });
    const command = ['sh', '-c', 'exec "$0" races a.js 2>&1', binary];
    inTerminal({ command, cwd }, (terminal) => {
      terminal.sees('[y/N]');
      terminal.type(answer).press('Enter');
      assert.deepStrictEqual([terminal.status(), effectsIn(cwd)], [status, effects]);
    });
  });
}
