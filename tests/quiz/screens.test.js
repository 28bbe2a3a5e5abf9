// The quiz in a real terminal.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { folderWith, programFile } = require('../support/loopscope');
const { inTerminal, inDashboard } = require('../support/terminal');
const { newStudent, quiz } = require('./support');

const BASIC = `setTimeout(() => console.log('timer'), 50);
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log('script');`;

const inQuiz = (args, use, options = {}) => inTerminal({ args: ['quiz', ...args], env: newStudent(), ...options }, use);

test('lines are ordered by letter, by arrows and by mouse, and can be taken back', () => {
  inQuiz(['-e', BASIC], (terminal) => {
    terminal.sees('In which order', /a timer/, /d script/);
    terminal.press('d', 'a').sees(/2 timer/);
    terminal.press('Left').lacks(/2 timer/);
    terminal.press('Down', 'Down', 'Enter').sees(/2 tick/);
    terminal.click('b promise').sees(/3 promise/);
    terminal.press('a').sees('All lines are placed');
    terminal.press('Enter').sees('Right.', '1 of 1 right', '"tick": nextTick at line 3');
  });
});

test('the first wrong line is explained, and the dashboard opens there without a second run', () => {
  const marks = path.join(folderWith({}), 'marks');
  inQuiz([programFile(`${BASIC}\nrequire('fs').appendFileSync(${JSON.stringify(marks)}, 'x');`)], (terminal) => {
    terminal.sees('In which order');
    terminal.press('d', 'b', 'c', 'a', 'Enter').sees('line 2 is "tick", not "promise"', '✓ script', '× tick', /empties\s[^]*nextTick/);
    terminal.press('d').sees('writes "tick"', "[log('promise') :2]", 'back to quiz');
    terminal.press('q').sees('× tick');
  });
  assert.strictEqual(fs.readFileSync(marks, 'utf8'), 'x');
});

test('lines are typed, corrected and pasted', () => {
  inQuiz(['-e', BASIC], (terminal) => {
    terminal.sees('In which order');
    terminal.press('Tab').lacks('a timer');
    terminal.type(' script ').press('Enter').type('tickq').press('Enter', 'BSpace', 'BSpace', 'Enter');
    terminal.paste('promise\ntimer\n').sees(/2 tick /, /4 timer/);
    terminal.press('Enter').sees('Right.');
  });
});

test('a program is asked about in every way, and ends in a score', () => {
  inQuiz(['-e', BASIC], (terminal) => {
    terminal.sees('In which order');
    terminal.press('?').sees('This is how it runs', '0 of 1 right');
    terminal.press('Enter').sees('The top-level code has just run', 'Printed so far');
    terminal.press('Enter', 'c').sees("Right: log('tick')");
    terminal.press('Enter').sees("log('tick') (line 3) has just run");
    terminal.press('a').sees("The answer is: log('promise')", 'is a microtask');
    terminal.press('Enter').sees('prints "tick". Which queue');
    terminal.press('a').sees('Right: nextTick queue');
    terminal.press('Enter', 'Right').sees('prints "timer". Which queue');
    terminal.click('timers queue').sees('Right: timers');
    terminal.press('Enter').sees('Report', '3 of 5 right.');
    terminal.press('q').assertRestored();
    assert.strictEqual(terminal.status(), 0);
  });
});

test('a long program scrolls', () => {
  inQuiz([programFile(`${'// filler\n'.repeat(25)}${BASIC}`)], (terminal) => {
    terminal.sees('↓ +11', 'PgDn code');
    terminal.press('NPage').sees("29 console.log('script')");
  });
});

test('a program that cannot run is told of on stderr', () => {
  inQuiz(['-e', 'let = = 1'], (terminal) => {
    terminal.assertRestored();
    assert.strictEqual(terminal.status(), 1);
    assert.match(terminal.read('stderr'), /let = = 1/);
  });
});

test('a racing puzzle takes the unusual order too, and shows that one in the dashboard', () => {
  inQuiz(['--puzzle', 'races/1-photo-finish'], (terminal) => {
    terminal.sees('In which order');
    terminal.press('c', 'd', 'b', 'a', 'Enter').sees('not the usual one', 'Usual: pistol → cheer → hare → tortoise');
    terminal.press('d').sees('back to quiz');
    terminal.press('End').sees(/│.?tortoise[^]*│.?hare/);
  });
});

test('the menu narrows the puzzles, and takes a seed', () => {
  inQuiz([], (terminal) => {
    terminal.sees('Endless puzzles');
    terminal.press('Up', 'Up', 'Left', 'Up', 'Right', 'Right').sees('◀ Timers ▶', '◀ 3, hard ▶', '0 of 1 solved');
    terminal.press('1').sees('Timers · level 3', 'dog.refresh()');
    terminal.press('Escape').sees('Endless puzzles');
    terminal.press('2').type('soon').press('Enter').sees('A seed is a whole number');
    terminal.press('2').type('42').press('Enter').sees('Timers · level 3 · seed 42', 'In which order');
    terminal.press('Right').sees('seed 43');
  });
});

test('a missed puzzle comes back in the same round', () => {
  inQuiz(['--puzzle', 'timers/1-three-alarms', '--kind', 'order'], (terminal) => {
    terminal.sees("'lunch'", 'In which order');
    terminal.press('?').sees('This is how it runs');
    terminal.press('Enter').lacks("'lunch'");
    for (let skipped = 0; skipped < 3; skipped++) {
      const screen = terminal.sees('In which order');
      assert.ok(!screen.includes("'lunch'"));
      terminal.press('Right').settlesOn((next) => next !== screen);
    }
    terminal.sees("'lunch'", 'review');
  });
});

test('a spoken question hides its answer, runs its demo and is self-graded', () => {
  const env = newStudent();
  inQuiz(['--puzzle', 'modules/commonjs-or-esm'], (terminal) => {
    assert.ok(!terminal.sees('Can the same code print').includes('CommonJS script'));
    terminal.press('Enter').sees('CommonJS script', 'Did you make the main points?');
    terminal.press('d').sees('demo.mjs');
    terminal.press('End').sees(/top: promise[^]*top: tick/);
    terminal.press('q', 'y').sees('1 of 1 right', 'model answer');
  }, { env });
  assert.match(quiz(['--list'], '', env).stdout, /commonjs-or-esm \(spoken\) \(solved\)/);
});

test('an interview ends in a report of weak topics, whose lessons open', () => {
  inQuiz(['--interview', '--seed', '1', '--time', '3000'], (terminal) => {
    const topics = { known: [], missed: [] };
    for (let number = 1; number <= 8; number++) {
      const screen = terminal.sees(`question ${number} of 8`, /model answer|give up|next line/);
      const spoken = screen.includes('model answer');
      topics[spoken ? 'known' : 'missed'].push(screen.match(/^ (.+?)( ·| {2})/)[1]);
      if (spoken) {
        terminal.press('Enter', 'y');
      } else {
        terminal.press('?', ...(screen.includes('next line') ? ['Enter', 'Enter'] : [])).sees('d dashboard');
        terminal.press('Enter');
      }
    }
    assert.strictEqual(new Set([...topics.known, ...topics.missed]).size, 8);
    terminal.sees('2 of 8 right.', ...topics.missed.map((topic) => `${topic}: missed 1 of 1`));
    terminal.sees(...topics.known.map((topic) => new RegExp(`No mistakes in: .*${topic}`)));
    const title = terminal.screen().match(/│ {3}(.+?) {2,}lesson [\w-]+/)[1];
    terminal.press('Down', 'Enter').lacks('Weak topics');
    terminal.sees(title);
    terminal.press('q').sees('Weak topics');
  }, { cols: 100, rows: 44 });
});

test('when time runs out the open question is missed, and its topic is marked to come back', () => {
  const env = newStudent();
  inQuiz(['--interview', '--topic', 'timers', '--time', '0.2'], (terminal) => {
    terminal.sees('Time ran out at question 1', 'Timers: missed 1 of 1', 'lesson timer-order');
  }, { env });
  inQuiz([], (terminal) => terminal.sees('these will come back: Timers.'), { env });
});

for (const [language, first, last, term] of [
  ['en', 'You call', 'It exits too soon', /call stack +调用栈/],
  ['zh', '何时运行', '进程过早退出', /调用栈 +call stack/],
]) {
  test(`c opens the cheat sheet, on one page, and the glossary from the dashboard (${language})`, () => {
    inDashboard(BASIC, { args: ['--lang', language], ready: 'setTimeout' }, (terminal) => {
      terminal.press('c').sees(first, last);
      terminal.press('Space').sees(term);
      terminal.press('c').sees('program.js');
    });
  });
}
