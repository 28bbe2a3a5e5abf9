// What doctor says of good and bad set-ups.
'use strict';

const assert = require('assert');
const fs = require('fs');
const { test } = require('node:test');
const { nodes, execute, programFile, loopscope } = require('../support/loopscope');
const { inTerminal } = require('../support/terminal');

function wrapper(script) {
  const file = programFile(`#!/bin/sh\n${script}\n`, 'node');
  fs.chmodSync(file, 0o755);
  return file;
}

for (const node of nodes) {
  test(`reports ${node} and its libuv, and records with it`, () => {
    const versions = JSON.parse(execute(node, ['-p', 'JSON.stringify(process.versions)']).stdout);
    const { status, stdout } = loopscope(['doctor', '--node', node]);
    assert.ok(stdout.includes(`Node ${versions.node} at ${node}\nok     libuv ${versions.uv} `), stdout);
    assert.match(stdout, /^ok +Hooks/m);
    assert.strictEqual(status, 0);
  });
}

const faults = [
  ['no Node', [], { PATH: '/absent' }, /^FAULT .*Install it, or name it with --node/m],
  ['something that is not Node', ['--node', wrapper('exit 3')], {}, /^FAULT .*code 3.*Node\.js 18 or later/m],
  ['a wrapper that drops the hooks', ['--node', wrapper(`unset LD_PRELOAD; exec '${process.execPath}' "$@"`)], {}, /^FAULT .*clear LD_PRELOAD/m],
  ['a preload that changes the order', [], { NODE_OPTIONS: `-r ${programFile('globalThis.setImmediate = queueMicrotask;')}` }, /^FAULT +Hooks: .*Unset NODE_OPTIONS/m],
];

for (const [name, args, env, advice] of faults) {
  test(`says what to do about ${name}`, () => {
    const { status, stdout } = loopscope(['doctor', ...args], { env });
    assert.match(stdout, advice);
    assert.strictEqual(status, 1);
  });
}

const terminals = [
  [{ cols: 120, rows: 30 }, 0, 'screen-256color, 120x30, 256 colours'],
  [{ cols: 120, rows: 10 }, 1, 'Make it at least 50x14'],
  [{ cols: 120, env: { TERM: 'dumb' } }, 1, 'set TERM'],
  [{ cols: 120, env: { TERM: 'no-such-terminal' } }, 1, 'set TERM'],
  [{ cols: 120, env: { TERM: 'vt100', LC_ALL: 'C' } }, 0, /TERM=xterm-256color[^]*LC_ALL=C\.UTF-8/],
];

for (const [options, status, words] of terminals) {
  test(`judges the terminal ${JSON.stringify(options)}`, () => {
    inTerminal({ args: ['doctor'], ...options }, (terminal) => {
      terminal.sees(words);
      assert.strictEqual(terminal.status(), status);
    });
  });
}
