// What the panes show, and how the keys move through a run.
'use strict';

const assert = require('assert');
const test = require('node:test');
const { loopscope, programFile } = require('../support/loopscope');
const { inDashboard, inTerminal } = require('../support/terminal');
const { order, toFirstPrint } = require('./samples');

const stepOf = (screen) => Number(/step (\d+)\//.exec(screen)[1]);

test('it opens before the first statement, and says that it is a replay', () => {
  inDashboard(order, {}, (terminal) => {
    const screen = terminal.sees('program.js  replay · run ended', 'callback 1 of 7', 'step 0/', 'not started');
    assert.match(screen, /1 +console\.log\('start'\);/);
    assert.match(screen, /→ callback .* \? help +q quit/);
    assert.doesNotMatch(screen, /▌start/);
  });
});

test('an output step shows the call, the stack, every queue and what waits', () => {
  inDashboard(order, {}, (terminal) => {
    terminal.press(...toFirstPrint);
    terminal.sees(
      /▌console\.log .*\n.*▌first +line 5/,
      /nextTick +\[tick :3\]/,
      /promise +\[react :4\]/,
      /▶ timers +\[second :7\]/,
      /◆ late :9 +in \d+ ms/,
      '◆ keeps Node alive',
      /▶ 5 +console\.log\('timer 1'\)/,
      /▌timer 1 +timers/,
      / 3● .*\n.* 4● [^]* 9○ /,
    );
  });
});

test('PageDown fills the queues one entry at a time, and a timer waits before it is queued', () => {
  inDashboard(order, {}, (terminal) => {
    assert.doesNotMatch(terminal.press('NPage').sees('▌start'), /first :2/);
    assert.doesNotMatch(terminal.press('NPage').sees('◆ first :2'), /\[first :2\]|second :7/);
    terminal.press('NPage', 'NPage').sees('◆ second :7', /check +\[check :8\]/);
    terminal.press('PPage').lacks('[check :8]');
  });
});

test('a statement move gets past the repetitions before a fold, either way', () => {
  const loops = {
    'const end = Date.now() + 50;\nwhile (Date.now() < end);': 6,
    'function f() { return 1; }\nfor (let i = 0; i < 5000; i++) f();': 12,
  };
  for (const [source, presses] of Object.entries(loops)) {
    inDashboard(source, {}, (terminal) => {
      terminal.sees('run ended');
      let screen = '';
      for (let i = 0; i < presses && !screen.includes('repeats many more times'); i++) {
        const before = stepOf(terminal.sees('step '));
        screen = terminal.press('Down').lacks(`step ${before}/`);
      }
      assert.match(screen, /repeats many more times/);
      assert.ok(stepOf(terminal.press('Up').lacks('repeats many more times')) < 25);
    });
  }
});

test('every stride comes back the way it went', () => {
  inDashboard(order, {}, (terminal) => {
    for (const [on, back] of [['Right', 'Left'], ['NPage', 'PPage'], ['Down', 'Up'], ['.', ','], [']', '['], ['}', '{']]) {
      const first = stepOf(terminal.press(on).lacks('step 0/'));
      assert.ok(stepOf(terminal.press(on).lacks(`step ${first}/`)) > first, on);
      terminal.press(back).sees(`step ${first}/`);
      terminal.press(back).sees('step 0/');
    }
    terminal.press('End').sees('callback 7 of 7', '▌at last', /step (\d+)\/\1\n/);
    terminal.press('Home').sees('step 0/');
  });
});

test('a callback keeps its colour from source to queue to console', () => {
  inDashboard(order, {}, (terminal) => {
    const colourOf = (text) => {
      const styled = terminal.styled();
      return [...styled.slice(0, styled.indexOf(text)).matchAll(/38;5;(\d+)/g)].pop()[1];
    };
    terminal.press(...toFirstPrint).sees('[tick :3]');
    const tick = colourOf('[tick :3]');
    assert.strictEqual(colourOf('nextTick\x1b'), tick);
    assert.notStrictEqual(colourOf('[react :4]'), tick);
    terminal.press('Right', 'Right').sees('▌a tick');
    assert.strictEqual(colourOf('▌a tick'), tick);
  });
});

test('the phases are listed in the order of the libuv in use', () => {
  inDashboard(order, {}, (terminal) => {
    const [major, minor] = process.versions.uv.split('.').map(Number);
    const middle = 'pending.*\n.*idle/prepare.*\n.*poll.*\n.*check.*\n.*close';
    terminal.sees(new RegExp(major > 1 || minor >= 45 ? `${middle}.*\n.*timers` : `timers.*\n.*${middle}`));
  });
});

test('poll says how long it blocks and why', () => {
  inDashboard('setTimeout(() => {}, 60000);', {}, (terminal) => {
    terminal.press('NPage', 'NPage').sees(/▶ poll +blocks (59|60)\S* s \(timer\)/);
  });
});

test('what does not keep the process alive is marked so', () => {
  inDashboard('setTimeout(() => idle(), 500).unref();\nconsole.log("set");', {}, (terminal) => {
    assert.doesNotMatch(terminal.press('NPage', 'NPage').sees('▌set', '◇ idle() :1'), /◆/);
    terminal.press('End').sees('left waiting');
  });
});

test('what does not fit is counted', () => {
  const source = 'for (let i = 0; i < 500; i++) process.nextTick(function t() { console.log(i); });';
  inDashboard(source, {}, (terminal) => {
    const screen = terminal.press('Right').sees('callback 2 of 501');
    assert.strictEqual(screen.match(/\[t :1\]/g).length + Number(/\] \+(\d+)/.exec(screen)[1]), 499);
    const end = terminal.press('End').sees('▌499');
    assert.strictEqual(end.match(/▌\d+ /g).length + Number(/Console ─+ ↑ \+(\d+)/.exec(end)[1]), 500);
  });
});

test('housekeeping is hidden until a key shows it', () => {
  inDashboard('console.log("a");\nconsole.log("b");', {}, (terminal) => {
    terminal.press('NPage', 'NPage').sees('▌b', /nextTick +│/);
    terminal.press('h').sees('with housekeeping', /nextTick +\[/);
  });
});

test('the end shows what never ran', () => {
  inDashboard('setImmediate(() => never());\nprocess.exit(3);', {}, (terminal) => {
    terminal.press('End').sees(/Event loop ─+ never ran/, '[never() :1]', 'code 3');
  });
});

test('an entry that was inferred is marked', () => {
  const source = 'Promise.resolve().then(() => Promise.resolve());\nPromise.resolve().then(() => process.exit());';
  inDashboard(source, {}, (terminal) => {
    terminal.press('End').sees(/promise +\[≈/);
  });
});

test('an uncaught error is a step, and a syntax error is shown with its caret', () => {
  inDashboard('setTimeout(function bad() { throw new TypeError("boom"); });', {}, (terminal) => {
    terminal.press('Right', 'Right').sees('TypeError: boom');
  });
  inDashboard('let a = 1;\nfoo(a,;\n', {}, (terminal) => {
    terminal.sees('Cannot run', 'program.js:2', /foo\(a,;.*\n.* \^/, 'SyntaxError', 'e edit');
  });
});

test('the source follows the program into another file', () => {
  const files = { 'lib.js': 'exports.f = function f() {\n  console.log("in lib");\n};' };
  inDashboard('require("./lib").f();', { files }, (terminal) => {
    terminal.press('NPage').sees('╭ lib.js ', /▶ 2 +console\.log\("in lib"\)/, /▌f +lib\.js:2/);
  });
});

test('space plays to the end, at a speed that can be changed', () => {
  inDashboard(order, {}, (terminal) => {
    terminal.press('-', 'Space').sees('▶ 0.5/s', 'space pause');
    terminal.press(...'++++++').sees('▌at last', 'space play', /step (\d+)\/\1\n/);
  });
});

test('help lists the keys, and scrolls', () => {
  inDashboard(order, {}, (terminal) => {
    terminal.press('?').sees(/→ ← +next or previous callback/, /PgDn PgUp +next or previous change/);
    terminal.press('End').sees(/q +quit/, 'is inferred');
    terminal.press('Escape').sees('Call stack');
  });
});

test('a recording opens without Node, and cannot be edited', () => {
  const program = programFile(order);
  assert.strictEqual(loopscope(['record', program, '-o', `${program}.loop`]).status, 0);
  inTerminal({ args: [`${program}.loop`, '--node', '/nowhere/node'] }, (terminal) => {
    terminal.sees('run ended');
    terminal.press('End').sees('▌at last');
    terminal.press('e').sees('This is a recording');
  });
});
