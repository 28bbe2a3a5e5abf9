'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { folderWith, loopscope } = require('../support/loopscope');
const { ids, sample, taskOf } = require('./sample');
const { asStudent, takeLesson } = require('./student');

test('a newcomer is stepping within two keys, and Home remembers how far they got', () => {
  const folder = asStudent({}, (terminal, { write }) => {
    terminal.sees('Start the course', `0 of ${ids.length} done`);
    terminal.press('Enter', 'Right').sees('[2/6]', '▌one');
    terminal.press('Left').sees('[1/6]');
    takeLesson(terminal, 'first-steps', write);
    terminal.sees('2. The call stack');
    terminal.press('Enter').sees('Your answer');
    terminal.press('q').sees(`1 of ${ids.length} done`);
    terminal.press('q').assertRestored();
    assert.deepStrictEqual([terminal.status(), terminal.read('stderr')], [0, '']);
  });
  asStudent({ folder }, (terminal) => {
    terminal.sees(/Continue +2\. The call stack/, /✓ +1 Now and later/);
    terminal.press('Enter').sees('Your answer', 'function outer');
  });
  const env = { XDG_STATE_HOME: path.join(folder, 'state') };
  assert.match(loopscope(['lesson', '--list'], { env }).stdout, /Now and later \(done\)\n.*The call stack\n/);
});

// Set LOOPSCOPE_TEST_WHOLE_COURSE to take every lesson.
const taken = process.env.LOOPSCOPE_TEST_WHOLE_COURSE ? ids : ['timeout-or-immediate', 'pending-phase', 'old-node'];
for (const [id, language] of [...taken.map((each) => [each, 'en']), ['next-tick', 'zh']]) {
  test(`${id} can be taken from its idea to its solved task (${language})`, () => {
    asStudent({ args: ['lesson', id, '--lang', language] }, (terminal, { write, state }) => {
      takeLesson(terminal, id, write, { language });
      assert.strictEqual(JSON.parse(fs.readFileSync(path.join(state, 'progress.json'), 'utf8')).lessons[id].done, true);
    });
  });
}

test('a prediction offers lines that never print, and is graded by the run', () => {
  for (const [keys, verdict] of [['bcde', 'Right'], ['bace', 'Not quite']]) {
    asStudent({ args: ['lesson', 'timer-order'] }, (terminal) => {
      terminal.sees('Enter predict');
      terminal.press('Enter').sees('a cleared', 'b first', 'e (nothing more)');
      terminal.type(keys).sees(verdict, 'Real output');
    });
  }
});

test('a task gives reasons, hints and the solution, follows saves, and keeps the copy', () => {
  const args = ['lesson', 'first-steps'];
  const folder = asStudent({ args }, (terminal, { write, state }) => {
    terminal.click('Task').sees('Press e to edit');
    terminal.press('h').sees('Hint 1/2');
    terminal.press('h', 's').sees('Hint 2/2', 'One solution');
    write('let let;').sees('SyntaxError');
    fs.writeFileSync(path.join(state, 'tasks', 'first-steps.js'), "console.log('cook\\neat\\nwash up');");
    terminal.sees('comes from the main script');
    terminal.press('d').sees('Call stack');
    terminal.press('q').sees('Wanted');
  });
  asStudent({ args, folder }, (terminal) => {
    terminal.sees('comes from the main script');
    terminal.press('r').sees('Throw your changes away');
    terminal.press('y').sees("console.log('wash up'); // keep");
  });
});

test('a lesson can be finished where nothing can be saved', () => {
  const env = { XDG_STATE_HOME: path.join(folderWith({ file: '' }), 'file') };
  asStudent({ env }, (terminal, { write }) => {
    terminal.sees('Start the course');
    terminal.press('Enter').sees('Progress is not being saved');
    terminal.click('Task').sees('Press e to edit');
    write(taskOf('first-steps').solution).sees('Solved');
    terminal.press('q').sees(`1 of ${ids.length} done`);
  });
});

test('Home reports an unreadable progress file, and opens files, pastes and the quiz', () => {
  const cwd = folderWith({ 'mine.js': "console.log('mine');", 'loopscope/progress.json': '{"vers' });
  asStudent({ cwd, env: { XDG_STATE_HOME: cwd } }, (terminal, { write }) => {
    terminal.sees('Your progress file was unreadable');
    terminal.press('o').type('none.js').press('Enter').sees(/none\.js/, 'Enter open');
    terminal.press('o').type('mine.js').press('Enter').sees("console.log('mine')", 'Call stack');
    terminal.press('q').paste("console.log('pasted');").sees('y yes');
    terminal.press('y').sees("console.log('pasted')", 'Call stack');
    terminal.press('q').sees('Start the course');
    write("console.log('written');", 'p').sees("console.log('written')", 'Call stack');
    terminal.press('q', 'z').sees('Topic');
  });
});

test("a teacher's folder is a course, and what cannot be shown says why", () => {
  const future = '# Future\n## Walk from=999.5\n~~~js\n1;\n~~~\n- `begin` Words\n';
  const cwd = folderWith({ '1.md': future, '2.md': sample.replace('## Idea', '## Oops'), '3.md': sample });
  asStudent({ cwd, args: ['lesson', '.'] }, (terminal) => {
    terminal.sees('0 of 3 done');
    terminal.press('Enter').sees('needs Node 999.5');
    terminal.press('>').sees('2.md:3: ');
    terminal.press('>').sees('3. Microtasks go first', 'before any timer');
  });
  for (const stage of ['Predict', 'Walk', 'Task']) {
    asStudent({ args: ['lesson', 'next-tick', '--node', '/no/node'] }, (terminal) => terminal.click(stage).sees('/no/node'));
  }
});
