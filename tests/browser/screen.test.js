// The dashboard on a browser's run.
'use strict';

const path = require('path');
const test = require('node:test');
const { programFile, root } = require('../support/loopscope');
const { inDashboard, inTerminal } = require('../support/terminal');

const stored = (name) => path.join(root, 'lessons', 'recordings', `${name}.loop`);

test('the loop pane follows a frame', () => {
  inTerminal({ args: [stored('browser-frames')] }, (terminal) => {
    terminal.sees('run ended', /▶ tasks/, 'microtasks', '≈ paint', 'idle');
    terminal.lacks('nextTick', 'poll');
    terminal.press('Right').sees(/▶ frame +\[second/);
    terminal.press('Right').sees(/▶ microtasks/);
    terminal.press('Right', ']', ',').sees(/▶ ≈ paint/, 'inferred');
    terminal.resize(160, 45).sees(/▶ ≈ paint/, 'Timeline');
    terminal.lacks('Node');
  });
});

test('a long task shows the frames that it missed', () => {
  inTerminal({ args: [stored('browser-long-tasks')] }, (terminal) => {
    terminal.sees('run ended');
    terminal.press(']', ',').sees(/≈\d+ frames missed/);
  });
});

test('C sends a real click, and one that misses keeps the run', () => {
  const page = programFile('<button>Go</button><script>\nonclick = function heard(event) { console.log("trusted", event.isTrusted); };\n</script>', 'page.html');
  inTerminal({ args: [page] }, (terminal) => {
    terminal.sees('run ended');
    terminal.press('C').sees('Click the first');
    terminal.press('Enter').sees('▌heard', 'callback 2 of 2', 'run ended');
    terminal.press('End').sees('trusted true');
    terminal.press('C').sees('Click the first');
    terminal.type('.none').press('Enter').sees('No element matches');
    terminal.press('Escape').lacks('No element matches');
    terminal.press('C').sees('Click the first');
    terminal.press('Enter').sees('callback 3 of 3');
  });
});

test('under Node there is nothing to click', () => {
  inDashboard('console.log(1);', {}, (terminal) => terminal.press('C').sees('Only a page can be clicked'));
});
