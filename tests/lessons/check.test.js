'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { folderWith, loopscope, majorOf, programFile, versionOf } = require('../support/loopscope');
const { sample, taskOf } = require('./sample');

const check = (files, ...args) => loopscope(['lesson', '--check', 'a.md', ...args], { cwd: folderWith(files) });
const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split('\n').length;

test('the example for teachers passes, also with a byte order mark and CRLF', () => {
  for (const text of [sample, `\ufeff${sample.replace(/\n/g, '\r\n')}`]) {
    const { status, stdout, stderr } = check({ 'a.md': text });
    assert.deepStrictEqual([status, stdout, stderr], [0, 'ok      a\n1 of 1 lessons pass.\n', '']);
  }
});

const timer = "setTimeout(() => console.log('timer'), 0);";
const then = "Promise.resolve().then(() => console.log('then'));";

// What to replace, by what, the text on the line at fault, and the complaint.
const faults = [
  ['# Microtasks go first', 'Untitled', 'Untitled', /begins with its title/],
  ['## Idea', 'Stray', 'Stray', /comes a section/],
  ['## Predict', '## Guess', '## Guess', /not "Guess"/],
  ['## Walk simple', '## Walk simpel', '## Walk', /"simpel" is no setting/],
  ['## Walk simple', '## Walk schedule=zz', '## Walk', /"schedule=zz" is no setting/],
  ['## Walk simple', '## Walk recording=a.loop', '## Walk', /go together/],
  ['```output\nthen', '```text\nthen', '```text', /fenced as "js" or "output"/],
  ['then @ promise', 'then @ promises', 'promises', /after @ comes/],
  ['- `queue 2` The', '- Eventless. The', 'Eventless', /a walk holds notes/],
  ['`queue 2`', '`queue two`', 'queue two', /unknown event `queue two`/],
  ['`queue 2`', '`phase lunch`', 'lunch', /unknown event/],
  ['```js solution', '```js ', '```js \n', /has a program already/],
  [/```js solution[^]*?```/, '', '## Task', /needs a program fenced as "js solution"/],
  [/```js\n[^]*?```/, '', '## Predict', /needs a program/],
  [/```output\n[^]*?```/, '', '## Predict', /needs an output/],
  ['then @ promise', 'than @ promise', 'than', /is "then", but should be "than"/],
  ['timer @ timers\n', 'timer @ check\n', 'timer @ check', /comes from the timers phase. It should come from the check/],
  ['`queue 2`', '`queue 9`', 'queue 9', /`queue 9` never happens/],
  ['`queue 2`', '`end`', '`output timer', /does not happen after the note before it/],
  ['`output timer @ timers`', '`output timer @ poll`', '@ poll', /really happens in the timers phase/],
  [then, 'let let;', '```js\n', /let let;/],
  ["queueMicrotask(() => console.log('later'));", "console.log('later');", '```js solution', /the solution fails/],
  ["console.log('later'); // keep", "queueMicrotask(() => console.log('later'));", '```js\nqueue', /starter passes/],
  ['later @ promise', 'later', '```output\nnow', /pasting these lines/],
  ['```output\nthen', '```output from=999\nthen', '## Predict', /no output is stated for Node/],
  ['## Walk simple', '## Walk search\n```output\nx\n```', '```js\n', /no timing was found/],
];

for (const [from, to, marker, complaint] of faults) {
  test(`--check names the line where ${complaint}`, () => {
    const text = sample.replace(from, to);
    const { status, stdout, stderr } = check({ 'a.md': text });
    assert.deepStrictEqual([status, stdout], [1, 'FAILED  a\n0 of 1 lessons pass.\n']);
    assert.ok(stderr.startsWith(`loopscope: a.md:${lineOf(text, marker)}: `), stderr);
    assert.match(stderr, complaint);
  });
}

test('a wrong exit code fails, and so does a race until both orders are stated', () => {
  assert.match(check({ 'a.md': sample.replace('```output', '```output exit=2') }).stderr, /exit code is 0, but should be 2/);
  const program = `# T\n## Predict\n~~~js\n${timer}\nsetImmediate(() => console.log('check'));\n~~~\n`;
  const orders = ['timer\ncheck', 'check\ntimer'].map((lines) => `~~~output\n${lines}\n~~~\n`);
  const alone = orders.map((order) => check({ 'a.md': program + order }));
  assert.deepStrictEqual(alone.map(({ status }) => status), [1, 1]);
  assert.match(alone.map(({ stderr }) => stderr).join(''), /a\.md:3: This is a race/);
  assert.strictEqual(check({ 'a.md': program + orders.join('') }).status, 0);
});

test('a part for a newer Node is skipped, and says so', () => {
  const { status, stdout } = check({ 'a.md': '# T\n## Walk from=999\n~~~js\nfuture();\n~~~\n- `line 7` Words\n' });
  assert.strictEqual(status, 0);
  assert.match(stdout, /need a newer Node/);
});

test('a version may name a minor release, and a major alone covers all of them', () => {
  const [major, minor] = versionOf(process.execPath);
  const stating = (bound) => check({ 'a.md': `# T\n## Walk\n~~~js\nconsole.log(1);\n~~~\n~~~output ${bound}\n1\n~~~\n- \`end\` Words\n` });
  for (const bound of [`from=${major}.${minor}`, `until=${major}.${minor}`, `from=${major}`, `until=${major}`, `from=${major - 1}.999`]) {
    assert.strictEqual(stating(bound).stderr, '', bound);
  }
  for (const bound of [`from=${major}.${minor + 1}`, minor > 0 ? `until=${major}.${minor - 1}` : `until=${major - 1}.999`, `until=${major - 1}`]) {
    assert.match(stating(bound).stderr, /no output is stated for Node/, bound);
  }
  for (const bound of ['from=26.', 'from=26.1.1', 'until=1000', 'until=v26']) assert.ok(stating(bound).stderr.includes(bound), bound);
});

test('a translation must match the original, and bytes must be UTF-8', () => {
  const zh = '# 题\n## Idea\n字\n## Predict\n## Walk\n- 一\n- 二\n## Task\n字\n- 提示\n';
  const complaintOf = (text) => check({ 'a.md': sample, 'a.zh.md': text }).stderr;
  assert.strictEqual(complaintOf(zh), '');
  assert.match(complaintOf(zh.replace('- 二\n', '')), /a\.zh\.md:5: this section has 1 notes or hints, and the original has 2/);
  assert.match(complaintOf(zh.replace('## Predict', '## Idea')), /a\.zh\.md:4: .*## Predict/);
  assert.match(complaintOf(zh.split('## Task')[0]), /a\.zh\.md:5: the translation has 3 sections/);
  assert.match(complaintOf(Buffer.from('# T\n\ncaf\xe9', 'latin1')), /a\.zh\.md:3: this line is not UTF-8/);
});

test('no-break spaces that an editor put in are spaces, and those that the author meant stay', () => {
  const clean = check({ 'a.md': sample });
  for (const text of [sample.replaceAll(' ', '\u00a0'), sample.replace('## Task', '##\u00a0Task')]) {
    const { stdout, stderr, status } = check({ 'a.md': text });
    assert.deepStrictEqual({ stdout, stderr, status }, { stdout: clean.stdout, stderr: '', status: 0 });
  }
  const meant = "# T\n## Predict\n```js\nconsole.log('a\\u00a0b');\n```\n```output\na\u00a0b\n```\n";
  assert.strictEqual(check({ 'a.md': meant }).stderr, '');
  assert.strictEqual(check({ 'a.md': meant.replace("'a", "'-").replace('\na\u00a0', '\n-\u00a0') }).stderr, '');
});

test('a stored recording must be of its program and its runtime', () => {
  const runtime = `node-${majorOf('node')}`;
  const text = sample.replace('## Walk simple', `## Walk recording=a.loop runtime=${runtime}`);
  const cwd = folderWith({ 'a.md': text });
  const complaintOf = (lesson) => {
    fs.writeFileSync(path.join(cwd, 'a.md'), lesson);
    return loopscope(['lesson', '--check', 'a.md'], { cwd }).stderr;
  };
  assert.match(complaintOf(text), /a\.md:\d+: .*a\.loop/);
  assert.strictEqual(loopscope(['lesson', '--record', 'a.md'], { cwd }).stdout, './a.loop\n');
  assert.strictEqual(complaintOf(text), '');
  assert.match(complaintOf(text.replace(timer, timer.replace('0', '5'))), /is of another program/);
  assert.match(complaintOf(text.replace(runtime, 'node-10')), new RegExp(`made with ${runtime}, not node-10`));
  assert.match(loopscope(['lesson', '--record', 'a.md'], { cwd }).stderr, /no lesson stores a recording of this runtime/);
});

test('a folder is a course, in order of name or of its index', () => {
  const files = { '10.md': sample, '9.MD': sample, '9.zh.MD': '# 九', 'README.md': 'no' };
  const list = (more) => loopscope(['lesson', '--list', folderWith({ ...files, ...more })]);
  assert.match(list({}).stdout, /^ +1 {2}9 +Microtasks go first\n +2 {2}10 +Microtasks go first\n$/);
  assert.match(list({ 'course.json': '{"chapters":[{"en":"One","lessons":["10"]}]}' }).stdout, /^One\n +1 {2}10 .*\n$/);
  assert.match(list({ 'course.json': '{\n\n]' }).stderr, /course\.json:3: /);
  assert.match(loopscope(['lesson', folderWith({})]).stderr, /holds no lessons/);
  assert.match(loopscope(['lesson', 'no-such']).stderr, /no lesson, file or folder is named "no-such"/);
});

test('an answer must keep the marked code, end by itself, and not win by luck', () => {
  const grade = (id, code) => loopscope(['lesson', id, '--answer', programFile(code)]);
  const { solution } = taskOf('late-timers');
  assert.strictEqual(grade('late-timers', solution.replace(/'/g, '"').replace(/, /g, ',')).stdout, 'The answer passes.\n');
  assert.match(grade('late-timers', solution.replace('while', '// while')).stderr, /must still run: while/);
  assert.match(grade('late-timers', `${solution}setInterval(() => {}, 1);`).stderr, /does not end by itself/);
  assert.match(grade('late-timers', `${solution}oops();`).stderr, /uncaught error: ReferenceError/);
  const moved = "console.log('cook');\nconsole.log('eat');\nsetTimeout(() => console.log('wash up'));";
  assert.match(grade('first-steps', moved).stderr, /must stay in their order/);
  const lucky = taskOf('io-races').solution.replace(/file\n[^]*/, "file.then(() => console.log('file'));\nfolder.then(() => console.log('folder'));");
  assert.match(grade('io-races', lucky).stderr, /This is a race. Another run can print: folder \| file/);
});
