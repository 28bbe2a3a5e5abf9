// The larger layouts, the other views, and moving about inside panes.
'use strict';

const assert = require('assert');
const test = require('node:test');
const { inDashboard } = require('../support/terminal');
const { order, toFirstPrint } = require('./samples');

const large = { cols: 140, rows: 40 };

test('a large terminal draws the loop as a ring, with the queues in it', () => {
  inDashboard(order, large, (terminal) => {
    terminal.press(...toFirstPrint).sees('┏ ▶ timers ━', '┃[second :7]', '╭─▶', '◀─', /▲ +turn \d+ +▼/);
  });
});

test('in play an entry flies from its line to its queue', () => {
  inDashboard('setImmediate(function flier() {});\n'.repeat(40), large, (terminal) => {
    const pane = terminal.find('┬ Call stack').x;
    terminal.press('Space').glimpses((screen) =>
      screen.split('\n').some((row, y) => y < 30 && /\[flier :\d+\]/.test(row.slice(0, pane))),
    );
  });
});

test('promises show their state, value, waiters, suspension and unhandled rejections', () => {
  const source = `async function load() {
  await null;
  await new Promise(() => {});
}
load();
Promise.resolve(7).then(function use() {});
Promise.reject(new Error('boom'));`;
  inDashboard(source, large, (terminal) => {
    terminal.press('NPage', 'NPage').sees('async load ○ awaits at line 2', /Promise\.resolve :6 ✓ 7.*\n.*→ use :6/);
    terminal.press('Right').sees('nobody handles it yet');
    terminal.press('End').sees('async load ○ awaits at line 3', /× rejected: Error.*\n.*unhandled rejection/);
  });
});

test('Promise.all shows as one promise, however many it waits for', () => {
  inDashboard('Promise.all([new Promise(() => {}), new Promise(() => {})]);', large, (terminal) => {
    assert.strictEqual(terminal.press('End').sees(/Promise\.all :1 ○/).match(/Promise\.all :1 ○/g).length, 1);
  });
});

test('the var in a loop explains itself, also on a small terminal', () => {
  inDashboard('for (var i = 0; i < 3; i++) {\n  setTimeout(() => console.log(i));\n}', {}, (terminal) => {
    terminal.press('NPage').sees('─ i = 0 ');
    terminal.press('Right').sees('─ i = 3 ');
    terminal.press('8').sees(/Variables.*\n.* i = 3 +closure/);
  });
});

test('the pool shows busy threads and the jobs that wait for one', () => {
  const source = "for (let i = 0; i < 6; i++) require('crypto').pbkdf2('a', 'b', 9, 8, 'sha1', () => {});";
  inDashboard(source, large, (terminal) => {
    terminal.press('NPage', 'NPage').sees(/■ 1 pbkdf2.*■ 2 pbkdf2.*□ 3 idle/);
    terminal.press('NPage', 'NPage', 'NPage', 'NPage').sees('pool 4/4, 2 waiting', /pool 4 +.*pbkdf2/);
    terminal.resize(80, 24).sees(/Event loop .*pool 4\/4, 2 waiting/);
  });
});

test('the timeline is never to scale, and its lag includes the callback that has just ended', () => {
  inDashboard('const end = Date.now() + 50; while (Date.now() < end); process.nextTick(() => {});', large, (terminal) => {
    terminal.press('Right').sees(/not to scale ┤/, /loop lag [45]\d ms +longest block [45]\d ms/);
  });
});

test('the timeline names the longest block, the lag and how late a timer was', () => {
  const source = `setTimeout(function hog() { const end = Date.now() + 200; while (Date.now() < end); }, 1);
setTimeout(function victim() {}, 20);
setTimeout(function last() {}, 5000);`;
  inDashboard(source, large, (terminal) => {
    terminal.press('Right', 'Right');
    terminal.sees(/loop lag 2\d\d ms/, /longest block (19|2\d)\d ms: hog :1/, /timer 1\d\d ms late: victim :2/);
    terminal.sees(/phase .*├timers/, /main .*▏hog/, '░');
    terminal.click('▏hog').sees('callback 2 of 4');
    terminal.press('End', 'BTab', 'Down').sees('×2');
    terminal.press('z').sees(/late: last :3.*\n.*late: victim :2.*\n.*late: hog :1/);
  });
});

test('the simple view has no phases', () => {
  inDashboard(order, {}, (terminal) => {
    const screen = terminal.press(...toFirstPrint, 'v').sees('Macrotasks', '[tick :3] [react :4]', '[second :7]');
    assert.doesNotMatch(screen, /poll|idle\/prepare|turn \d/);
    terminal.press('v').sees('idle/prepare');
  });
});

test('at 60x18 it is sparse, and still has every queue that matters', () => {
  inDashboard(order, { cols: 60, rows: 18 }, (terminal) => {
    terminal.press(...toFirstPrint);
    const screen = terminal.sees('▌console.log', '[tick :3]', '[react :4]', '[second :7]', 'late :9', '▌timer 1');
    assert.doesNotMatch(screen, /pending/);
    terminal.resize(80, 24).sees('pending');
    terminal.press('p').lacks('pending');
  });
});

test('panes can be hidden and brought back, even all of them', () => {
  inDashboard(order, {}, (terminal) => {
    terminal.press('2').sees('Console is hidden');
    terminal.press('Right').lacks('Console');
    terminal.press(...'13456', 'Right', 'Tab', 'z', 'b').lacks('Call stack', 'Event loop', 'Waiting', '╭');
    terminal.press('9').sees('Timeline');
    assert.doesNotMatch(terminal.press('0').sees('Console', 'Call stack'), /Timeline/);
  });
});

test('a pane can be focused, scrolled and zoomed', () => {
  inDashboard('for (let i = 0; i < 60; i++) console.log("row " + i);', {}, (terminal) => {
    terminal.press('End', 'Tab', 'Tab').sees('┏ Console', 'row 59');
    terminal.press(...Array(59).fill('Up')).sees('▌row 0', /↓ \+\d+/);
    assert.doesNotMatch(terminal.press('z').sees('▌row 15'), /Call stack/);
    terminal.press('Escape').sees('Call stack', 'row 59');
  });
});

for (const TERM of ['screen-256color', 'xterm-256color']) {
  test(`on ${TERM} the mouse scrubs, scrolls, sets breakpoints and presses hints, until it is turned off`, () => {
    inDashboard(order, { env: { TERM } }, (terminal) => {
      const track = terminal.find('●──');
      terminal.click({ x: track.x + 30, y: track.y }).lacks('step 0/');
      terminal.press('Home').sees('step 0/');
      terminal.click(' 3  ').sees('■ 3');
      terminal.wheel('setTimeout(second', 1).sees('┏ program.js');
      terminal.type("\x1b[M #'\x1b[M##'").sees('■ 5'); // as an older terminal reports it
      terminal.click('? help').sees('next or previous callback');
      terminal.press('q', 'M').sees('The mouse is off');
      assert.strictEqual(terminal.ask('#{mouse_any_flag}'), '0');
    });
  });
}

test('--no-mouse leaves the mouse to the terminal', () => {
  inDashboard(order, { args: ['--no-mouse'] }, (terminal) => {
    assert.strictEqual(terminal.ask('#{mouse_any_flag}'), '0');
  });
});

test('guess mode covers the queues and asks before each callback', () => {
  inDashboard(order, {}, (terminal) => {
    terminal.press(...toFirstPrint, 'a', 'Right');
    const screen = terminal.sees('What runs next?  [tick :3]  [react :4]  [second :7]', /nextTick +\[ \? \]/);
    assert.doesNotMatch(screen, /of 7|●/);
    terminal.press('Right').sees('▌tick', 'callback 4 ');
  });
});

test('several files form a running order that keeps places and bookmarks', () => {
  const options = { files: { 'next.js': 'console.log("from next");' }, args: ['next.js', 'absent.js'] };
  inDashboard(order, options, (terminal) => {
    terminal.press(...toFirstPrint, 'm', 'Right').sees('1/3 program.js', '▼', '▌tick');
    terminal.press('>').sees('2/3 next.js', 'run ended');
    terminal.press('NPage', 'm', '>').sees('3/3 absent.js', 'Cannot run');
    assert.doesNotMatch(terminal.screen(), /still running/);
    terminal.press('<', '<').sees('1/3 program.js', '▌tick');
    terminal.press('f').sees('2/3 next.js', '▌from next');
    terminal.press('F').sees('1/3 program.js', '▌console.log', '[tick :3]');
  });
});

test('a narrow Waiting pane keeps both the label and the line of its promise', () => {
  inDashboard('const never = new Promise(() => {});\n(async function main() { await never; })();', {}, (terminal) => {
    terminal.press('NPage').sees(/◇ main after await :2 +promise :1/);
  });
});
