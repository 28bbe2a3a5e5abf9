// Options, help, and what is said about a wrong command line.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { root, folderWith, programFile, loopscope, trace } = require('../support/loopscope');

const hello = programFile("console.log('hello');\n");

const refusals = [
  [['trace'], 2, /no program given; use: loopscope trace FILE/],
  [['trace', hello, 'extra'], 2, /unexpected "extra".* after --/],
  [['trace', hello, '-e', '1'], 2, /unexpected ".*program\.js"/],
  [['trace', hello, '--colour'], 2, /unknown option --colour/],
  [['trace', hello, '--node'], 2, /--node needs a value/],
  [['trace', hello, '--format', 'xml'], 2, /--format takes text\|json, not "xml"/],
  [['trace', hello, '--max-steps', '0'], 2, /--max-steps takes a whole number/],
  [['trace', hello, '--max-steps', '99999999999'], 2, /--max-steps takes a whole number/],
  [['trace', hello, '--timeout', 'nan'], 2, /--timeout takes seconds/],
  [['trace', hello, '--lang', 'fr'], 2, /--lang takes en\|zh/],
  [['trace', hello, '--simple'], 2, /--simple does not apply to loopscope trace/],
  [['record', hello], 2, /--output is missing/],
  [['trace', '--\x1b[2J'], 2, /unknown option --\\x1b\[2J/],
  [['trace', 'absent.js'], 1, /absent\.js/],
  [['trace', hello, '--node', '/absent/node'], 1, /\/absent\/node/],
  [['trace', hello, '--stdin', 'absent.txt'], 1, /cannot read absent\.txt for --stdin/],
  [[hello], 1, /needs a terminal.*loopscope trace FILE/],
];

for (const [args, status, complaint] of refusals) {
  test(`refuses in one line: ${complaint.source}`, () => {
    const result = loopscope(args);
    assert.match(result.stderr, /^loopscope: [^\n]+\n$/);
    assert.match(result.stderr, complaint);
    assert.deepStrictEqual([result.status, result.stdout], [status, '']);
  });
}

test('help fits 80 columns, and the manual has each command and option in it', () => {
  const { stdout, status } = loopscope(['--help']);
  assert.strictEqual(status, 0);
  assert.deepStrictEqual(stdout.split('\n').filter((line) => line.length > 80), []);
  const manual = fs.readFileSync(path.join(root, 'docs', 'commands.md'), 'utf8');
  const named = stdout.match(/--[a-z-]+|loopscope [a-z]+/g);
  assert.ok(named.includes('--max-steps') && named.includes('loopscope trace'));
  assert.deepStrictEqual(named.filter((name) => !manual.includes(name)), []);
});

test("a command's help lists only its own options", () => {
  const { stdout } = loopscope(['record', '--help']);
  assert.match(stdout, /--output OUT/);
  assert.doesNotMatch(stdout, /--format/);
});

test('--version gives the version', () => {
  assert.match(loopscope(['--version']).stdout, /^loopscope \d+\.\d+\.\d+\n$/);
});

test('the language follows --lang, and else the locale', () => {
  const chinese = { env: { LC_ALL: 'zh_CN.UTF-8' } };
  assert.match(loopscope(['--lang', 'zh', '--colour']).stderr, /未知选项/);
  assert.match(loopscope(['--help'], chinese).stdout, /用法/);
  assert.match(loopscope(['--help', '--lang', 'en'], chinese).stdout, /Usage/);
});

test('options stand anywhere, and what follows -- goes to the program', () => {
  const file = programFile('console.log(process.argv.slice(2).join());\n');
  const { stdout } = loopscope(['--format=json', 'trace', file, '--', '--help', '--', '你好']);
  assert.match(stdout, /"text":"--help,--,你好\\n"/);
});

test('the program comes from -e or from stdin, in any locale', () => {
  const code = "console.log('你好')";
  assert.strictEqual(trace('-e', [code], { env: { LC_ALL: 'C' } }).stdout, '你好\n');
  assert.strictEqual(trace('-', [], { input: code }).stdout, '你好\n');
});

test('the program reads our stdin, or the file given with --stdin', () => {
  const echo = "console.log(JSON.stringify(require('fs').readFileSync(0, 'utf8')));\n";
  const cwd = folderWith({ 'echo.js': echo, 'input.txt': 'from a file' });
  assert.strictEqual(trace('echo.js', [], { cwd, input: 'piped' }).stdout, '"piped"\n');
  assert.strictEqual(trace('echo.js', ['--stdin', 'input.txt'], { cwd, input: 'piped' }).stdout, '"from a file"\n');
  assert.strictEqual(trace('-', [], { input: echo }).stdout, '""\n');
});
