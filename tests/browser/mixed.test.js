// Pages beside Node programs, and text that JSON cannot carry.
'use strict';

const assert = require('assert');
const { test } = require('node:test');
const { folderWith, loopscope, programFile, trace } = require('../support/loopscope');

test('a program that is named after a page still runs in Node', () => {
  const cwd = folderWith({ 'a.html': '<script>console.log(1)</script>', 'b.js': 'console.log(typeof process);' });
  assert.match(loopscope(['compare', 'a.html', 'b.js'], { cwd }).stdout, /\| 1 +\| object/);
});

test('half of a surrogate pair loses no dialog and no line of a worker', () => {
  const worker = String.raw`console.log('\ud83d \ud83d\ude00 \\ud83d \ude00');`;
  const source = String.raw`alert('\ud83d'); new Worker(URL.createObjectURL(new Blob([${JSON.stringify(worker)}])));`;
  assert.strictEqual(trace(programFile(source), ['--browser']).stdout, '\ufffd \u{1f600} \\ud83d \ufffd\n');
});
