// Why, search, breakpoints and going to a line or a step.
'use strict';

const test = require('node:test');
const { inDashboard } = require('../support/terminal');
const { order, toFirstPrint } = require('./samples');

test('why walks from the line that scheduled a callback to its start, and returns', () => {
  inDashboard(order, {}, (terminal) => {
    terminal.press(...toFirstPrint, 'Right').sees('▌tick');
    terminal.press('w').sees('Why tick?', /▶ 2.*setTimeout\(function first/, 'callback 1 of');
    terminal.press('Down').sees(/▶ 3.*process\.nextTick/, 'callback 3 of');
    terminal.press('Escape').sees('callback 4 of', '▌tick');
    terminal.press('w', 'Down', 'Enter').sees('callback 3 of', '→ callback');
  });
});

test('why answers for a queue entry, a waiting job and a console line', () => {
  inDashboard(order, {}, (terminal) => {
    terminal.press(...toFirstPrint, 'Tab', 'Tab', 'Tab', 'Tab', 'Down', 'w').sees('Why react?');
    terminal.press('Escape').sees('[second :7]');
    terminal.click('[second :7]').sees('Why second?');
    terminal.press('Escape').sees('late :9');
    terminal.click('late :9').sees('Why late?');
    terminal.press('Escape', 'Tab', 'Tab', 'Up', 'Up', 'w').sees('Why did "start" print then?');
  });
});

test('two console lines give the reason for their order', () => {
  inDashboard(order, {}, (terminal) => {
    terminal.press('End', 'Tab', 'Tab', 'Up', 'Up', 'Enter').sees('◆reacted', 'select the other line');
    terminal.press('Up', 'Enter').sees('Why did "a tick" print before "reacted"?', /┃.*nextTick queue/);
  });
});

test('search finds output and source, goes round, and says when there is nothing', () => {
  inDashboard(`${order}// a remark\nconsole.log(6 * 7);`, {}, (terminal) => {
    terminal.press('/', '42', 'Enter').sees('▌42');
    terminal.press('Home', '/', 'SECOND', 'Enter').sees(/▶ 7.*setTimeout\(second/);
    terminal.press('n').sees('▌second');
    terminal.press('/', 'remark', 'Enter').sees('on line 15', '// a remark');
    terminal.press('/', '没有x', 'BSpace', 'Enter').sees('"没有" is in neither');
    terminal.press('Escape', 'End', '/', 'start', 'Enter').sees('went round');
  });
});

test('breakpoints stop running and playing, in both directions', () => {
  inDashboard(order, {}, (terminal) => {
    terminal.press('Tab', 'Down', 'Down', 'Down', 'b', 'Escape').sees('■ 4');
    terminal.press('u').sees(/▌first +line 4/);
    terminal.press('u').sees('No breakpoint is reached');
    terminal.press('End', 'U').sees(/▌first +line 4/);
    terminal.press('Home', ...'+++++', 'Space').sees(/▌first +line 4/, 'space play');
    terminal.press('b', 'Home').lacks('■ 4', '▌first');
  });
});

test('it runs to a line either way, and goes to a step', () => {
  inDashboard(order, {}, (terminal) => {
    terminal.press('l', '12', 'Enter').sees(/▌second +line 12/);
    terminal.press('l', '3', 'Enter').sees('Line 3 does not run after');
    terminal.press('L', '3', 'Enter').sees(/▌first +line 3/);
    terminal.press('g', '17', 'Enter').sees('step 17/');
    terminal.press('g', '99999999999', 'Enter').sees('is not a number from 0 to', 'step 17/');
    terminal.press('g', '5', 'Escape').sees('→ callback', 'step 17/');
  });
});
