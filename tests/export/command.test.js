// What export refuses, what it replaces, and what a worksheet says.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { folderWith, programFile, loopscope } = require('../support/loopscope');
const { inTerminal } = require('../support/terminal');
const { ORDER, exported, rowsOf } = require('./support');

const order = programFile(ORDER);
const long = programFile('for (let i = 0; i < 2500; i++) setImmediate(() => console.log(i));\n');

const refusals = [
  [[order, '-o', 'a.pdf'], 2, /end in \.html, \.svg or \.md/],
  [[order, '-o', 'a.svg', '--steps', '9-3'], 2, /--steps takes/],
  [[order, '-o', 'a.svg', '--steps', ''], 2, /--steps takes/],
  [[order, '-o', 'a.svg', '--steps', '1-2-3'], 2, /--steps takes/],
  [[order, '-o', 'a.svg', '--size', '10x10'], 2, /--size takes COLSxROWS from 50x14/],
  [[order, '-o', 'a.md', '--steps', '3'], 2, /--steps does not apply to a \.md file/],
  [[order, '-o', 'a.svg', '--steps', '9000'], 1, /no step 9000; this run ends at step \d+/],
  [['-o', 'a.html'], 2, /nothing to export/],
  [[order, '-o', 'a.html', '--lesson', 'all'], 2, /--lesson takes the place of FILE/],
  [['-o', 'a.svg', '--lesson', 'all'], 2, /--lesson does not apply to a \.svg file/],
  [['-o', 'a.html', '--lesson', 'no-such-lesson'], 1, /no-such-lesson/],
  [[order, '-o', 'absent/a.svg'], 1, /folder does not exist/],
  [['-e', 'let = ;', '-o', 'a.html'], 1, /SyntaxError/],
  [[long, '-o', 'a.html'], 1, /10000 screens .* --steps 0-\d+/],
  [[long, '-o', 'a.md'], 1, /50 of output, and this program has 1 and 2500/],
];

for (const [args, status, complaint] of refusals) {
  test(`refuses, and writes nothing: ${args.slice(1).join(' ')}`, () => {
    const cwd = folderWith({});
    const result = loopscope(['export', ...args], { cwd });
    assert.match(result.stderr, complaint);
    assert.deepStrictEqual([result.status, fs.readdirSync(cwd)], [status, []]);
  });
}

test('the range that a refusal names is the longest that fits', () => {
  loopscope(['record', long, '-o', `${long}.loop`]);
  const refusal = (args) => loopscope(['export', `${long}.loop`, '-o', 'a.svg', ...args], { cwd: folderWith({}) }).stderr;
  const last = Number(/--steps 0-(\d+)/.exec(refusal([]))[1]);
  assert.strictEqual(refusal(['--steps', `0-${last}`]), '');
  assert.match(refusal(['--steps', `0-${last + 1}`]), /200 screens/);
});

test('only an export is replaced, and the program is not run in vain', () => {
  const program = "require('fs').writeFileSync('ran', '');\n";
  const cwd = folderWith({ 'a.js': program, 'README.md': '# Mine\n' });
  fs.symlinkSync('a.js', path.join(cwd, 'link.html'));
  fs.symlinkSync('nowhere', path.join(cwd, 'loose.html'));
  fs.linkSync(path.join(cwd, 'a.js'), path.join(cwd, 'hard.svg'));
  fs.mkdirSync(path.join(cwd, 'folder.svg'));
  for (const out of ['README.md', 'link.html', 'loose.html', 'hard.svg', 'folder.svg']) {
    const { status, stderr } = loopscope(['export', 'a.js', '-o', out], { cwd });
    assert.match(stderr, /left as it is/, out);
    assert.strictEqual(status, 1);
  }
  const read = (name) => fs.readFileSync(path.join(cwd, name), 'utf8');
  assert.deepStrictEqual([read('a.js'), read('README.md'), fs.existsSync(path.join(cwd, 'ran'))], [program, '# Mine\n', false]);
});

test('an export that is itself the program is not replaced', () => {
  const file = programFile('<!-- Exported by loopscope -->\n\n```js\nconsole.log(1);\n```\n', 'sheet.md');
  assert.match(loopscope(['export', file, '-o', file]).stderr, /is the program itself/);
});

for (const ending of ['html', 'svg', 'md']) {
  test(`an older .${ending} is replaced whole, behind its link and with its mode, or else kept`, () => {
    const { file, text } = exported(ending, [order]);
    const link = path.join(folderWith({}), `link.${ending}`);
    fs.symlinkSync(file, link);
    fs.chmodSync(file, 0o600);
    const reader = fs.openSync(file, 'r');
    assert.strictEqual(loopscope(['export', '-e', '(', '-o', link]).status, 1);
    assert.strictEqual(fs.readFileSync(file, 'utf8'), text);
    assert.strictEqual(loopscope(['export', '-e', '1', '-o', link]).status, 0);
    assert.match(fs.readFileSync(file, 'utf8'), /eval/);
    assert.strictEqual(fs.readFileSync(reader, 'utf8'), text, 'the old file was not written to');
    assert.deepStrictEqual([fs.lstatSync(link).isSymbolicLink(), fs.statSync(file).mode & 0o777], [true, 0o600]);
  });
}

test('a recording exports without Node, and the same in any locale', () => {
  const recording = path.join(folderWith({}), 'run.loop');
  loopscope(['record', order, '-o', recording]);
  const { text } = exported('svg', [recording, '--steps', 'end']);
  assert.match(rowsOf(text).join('\n'), /script[^]*tick[^]*promise[^]*immediate[^]*timer[^]*exits with code 0/);
  assert.strictEqual(exported('svg', [recording, '--steps', 'end'], { env: { LC_ALL: 'C', PATH: '/absent' } }).text, text);
});

test('a picture shows what the terminal does', () => {
  const recording = path.join(folderWith({}), 'program.js'); // the dashboard shows this name
  loopscope(['record', order, '-o', recording]);
  // The terminal has one row more, for its hints.
  const rows = rowsOf(exported('svg', [recording, '--steps', 'end', '--size', '124x37', '--lang', 'zh']).text);
  inTerminal({ args: [recording, '--lang', 'zh'], cols: 124, rows: 38 }, (terminal) => {
    terminal.sees('late');
    const typed = terminal.press('End').sees(/第 +(\d+)\/\1 步/).replace(/[\u2500-\u259f▶◀]/g, ' ').split('\n');
    assert.deepStrictEqual(rows, typed.slice(0, 37).map((row) => row.trimEnd()));
  });
});

test('a page of two thousand steps is small', () => {
  const { text } = exported('html', [long, '--steps', '3000-5000']);
  assert.ok(text.length < 500000, `${text.length} bytes`);
});

test('a worksheet keeps its answers apart', () => {
  const [questions, answers] = exported('md', [order]).text.split('## Answers');
  assert.match(questions, / {2}7 {2}console\.log\('script'\);/);
  assert.match(questions, /\| 5 \| \| \|\n\n/);
  assert.match(questions, /“timer” or “immediate”/);
  assert.doesNotMatch(questions, /check phase|code 0/);
  const printed = [...answers.matchAll(/^\| \d \| (\w+) \|/gm)].map((match) => match[1]);
  assert.deepStrictEqual(printed, ['script', 'tick', 'promise', 'immediate', 'timer']);
  assert.match(answers, /\| nextTick \| log\('tick'\) \(line 6\) \|\n\| promise \| log\('promise'\) \(line 5\) \|\n\| timers \| none/);
  assert.match(answers, /\| waiting .* \| late \(line 1\) \|/);
});

test('a worksheet says where timing decided, and only there', () => {
  const race = "setTimeout(() => console.log('a'));\nsetImmediate(() => console.log('b'));\n";
  assert.match(exported('md', ['-e', race]).text, /Timing, not a rule, put line 1 before line 2/);
  assert.doesNotMatch(exported('md', ['-e', `require('fs').stat('.', () => {${race}})`]).text, /Timing, not a rule/);
});
