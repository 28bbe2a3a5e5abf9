// What the dashboard must keep straight across odd keys, several files and new recordings.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const test = require('node:test');
const { inDashboard } = require('../support/terminal');
const { order } = require('./samples');

const save = (folder, text) => fs.writeFileSync(path.join(folder, 'program.js'), text);

test("a key that the terminal's description lacks does nothing", () => {
  inDashboard(order, {}, (terminal) => {
    const [controlRight, shiftF5] = ['\x1b[1;5C', '\x1b[15;2~'];
    const screen = terminal.type(controlRight).type(shiftF5).press('Right').sees('callback 2 of');
    for (const pane of ['Console', 'Event loop', '▶']) assert.ok(screen.includes(pane), screen);
  });
});

test('a search finds text that never runs in a file that is not showing', () => {
  inDashboard('require("./lib");', { files: { 'lib.js': 'exports.a = 1;\n// needle\n' } }, (terminal) => {
    terminal.type('/needle').press('Enter').sees('It is in lib.js on line 2');
  });
});

test('bookmarks that a shorter run brings together become one', () => {
  inDashboard(order, {}, (terminal, folder) => {
    terminal.press('Right', 'm', 'Right', 'm').sees('callback 3 of', 'Bookmark set');
    save(folder, 'console.log("short");');
    terminal.sees('▌short', 'run ended');
    terminal.press('m').sees('Bookmark removed');
    terminal.press('Home', 'f').sees('There is no bookmark');
  });
});

test('a bookmark waits for a slow new run to reach it', () => {
  const source = 'setImmediate(function gate() {});\nsetImmediate(function marked() {});\n';
  const wait = 'console.log("held"); while (!require("fs").existsSync("go")) Atomics.wait(cell, 0, 0, 20);';
  inDashboard(source, {}, (terminal, folder) => {
    terminal.press('Right', 'Right', 'm', 'Home').sees('callback 1 of 3', '▼');
    save(folder, `const cell = new Int32Array(new SharedArrayBuffer(4));\n${source.replace('{}', `{ ${wait} }`)}`);
    terminal.sees('Recorded again', 'still running');
    fs.writeFileSync(path.join(folder, 'go'), '');
    terminal.sees('run ended');
    terminal.press('f').sees('[marked] runs');
  });
});

test('a save that is not recorded ends the search for other orders', () => {
  const race = 'setTimeout(() => console.log("timeout"), 0);\nsetImmediate(() => console.log("immediate"));\n';
  inDashboard(race, { ready: 'r other orders' }, (terminal, folder) => {
    save(folder, 'foo(,');
    terminal.sees('last good recording is kept');
    terminal.press('Escape').lacks('last good', 'r other orders');
    terminal.press('r').sees('The program has changed since this run');
  });
});
