// Programs as people save and paste them give the result of the clean file, or a message.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');

const { binary, callsModulesDirectly, execute, folderWith, loopscope, nodes, majorOf, parseTrace, programFile, trace } = require('../support/loopscope');

const BODY = `function show(text) {
  console.log(text);
}
Promise.resolve().then(() => show('promise'));
process.nextTick(() => show(\`下一个
tick\`));
`;
const COMMONJS = `require('os');\n${BODY}`;
const MODULE = `import 'os';\n${BODY}`;
const TICK = ['下一个\ntick\n', 'nextTick', 3, 6];
const PROMISE = ['promise\n', 'promise', 3, 5];

const logs = ({ outputs }) => outputs.map((step) => [step.text, step.microtask, ...step.stack.map((frame) => frame.line)]);

const forms = {
  'a clean file': (text, ending) => [text, `a${ending}`],
  'a byte order mark': (text, ending) => [`\ufeff${text}`, `a${ending}`],
  CRLF: (text, ending) => [text.replaceAll('\n', '\r\n'), `a${ending}`],
  tabs: (text, ending) => [text.replaceAll('  ', '\t'), `a${ending}`],
  'no final newline': (text, ending) => [text.trimEnd(), `a${ending}`],
  'a line of 1 MB': (text, ending) => [text.replace('{', `{ '${'x'.repeat(2 ** 20)}';`), `a${ending}`],
  'spaces and Chinese in the path': (text, ending) => [text, `第 1 课/事件 循环 #1%${ending}`],
  'no extension': (text) => [text, 'a'],
  '.txt': (text) => [text, 'a.txt'],
  'a name in capitals': (text, ending) => [text.replace("import 'os';", ''), `A${ending.toUpperCase()}`],
};

for (const node of nodes) {
  for (const [form, write] of Object.entries(forms)) {
    test(`Node ${majorOf(node)}: ${form}`, () => {
      assert.deepStrictEqual(logs(trace(programFile(...write(COMMONJS, '.js')), ['--node', node])), [TICK, PROMISE]);
      if (form === 'no extension' && majorOf(node) === 18) return; // as for *.js, it does not look for `import`
      const [text, name] = write(MODULE, '.mjs');
      const isDirect = /\.mjs$/i.test(name) && callsModulesDirectly(node);
      assert.deepStrictEqual(logs(trace(programFile(text, name), ['--node', node])), isDirect ? [TICK, PROMISE] : [PROMISE, TICK]);
    });
  }
}

test('a module that only its syntax gives away runs as in plain Node, however it is saved or given', () => {
  const pasted = `\ufeff${MODULE.replaceAll('\n', '\r\n')}`;
  const asPlain = (result, ...plain) => assert.strictEqual(result.stdout, execute(process.execPath, ...plain).stdout);
  for (const files of [{}, { 'package.json': '{}' }, { 'package.json': '{"type": "module"}' }]) {
    const file = path.join(folderWith({ ...files, 'a.js': pasted }), 'a.js');
    asPlain(trace(file), [file]);
  }
  asPlain(trace('-e', [MODULE]), ['-e', MODULE]);
  asPlain(trace('-', [], { input: pasted }), ['-'], { input: MODULE });
});

test('stdin, a pipe and -e are cleaned as a file is', () => {
  const pasted = `\ufeff${COMMONJS.replaceAll('\n', '\r\n')}`;
  const piped = execute('bash', ['-c', '"$0" trace --format json <(cat "$1")', binary, programFile(pasted)]);
  for (const result of [trace('-', [], { input: pasted }), trace('-e', [pasted]), parseTrace(piped)]) {
    assert.deepStrictEqual(logs(result), [TICK, PROMISE]);
  }
});

test('a fenced snippet runs on the lines where it stands, beside its neighbours', () => {
  const folder = folderWith({
    'post.md': "# What's `printed`?\n\n```js\nconsole.log(require('./answer'));\n```\n\nThat's all.\n",
    'answer.js': 'module.exports = 42;',
  });
  assert.deepStrictEqual(logs(trace(path.join(folder, 'post.md'))), [['42\n', 'none', 4]]);
});

test('a fence in a comment is not the program', () => {
  assert.strictEqual(trace(programFile("/*\n```js\nconsole.log('no');\n```\n*/\nconsole.log('yes');\n")).stdout, 'yes\n');
});

test('an empty file runs', () => {
  const { outputs, exit } = trace(programFile(''));
  assert.deepStrictEqual([outputs, exit.exitCode, exit.truncated], [[], 0, false]);
});

const huge = programFile('');
fs.truncateSync(huge, 2 ** 33);

const refusals = {
  'a missing file': [path.join(folderWith({}), 'absent.js'), /absent\.js: there is no such file/],
  'a folder': [folderWith({}), /is a folder/],
  'a huge file': [huge, /at most 8 MB/],
  'an endless stream': ['/dev/zero', /at most 8 MB/],
  'UTF-16': [programFile(Buffer.from(`\ufeff${BODY}`, 'utf16le')), /line 1 is not UTF-8/],
  'Latin-1': [programFile(Buffer.from("1;\nconsole.log('café');\n", 'latin1')), /line 2 is not UTF-8/],
  'two fences': [programFile('```js\n1;\n```\nprints\n```\n1\n```\n'), /more than one .*fence \(lines 1 and 5\)/],
};

for (const [what, [file, pattern]] of Object.entries(refusals)) {
  test(`${what} is refused in one line, in both languages`, () => {
    for (const [language, wanted] of [['en', pattern], ['zh', /\p{Script=Han}/u]]) {
      const { status, stdout, stderr } = loopscope(['trace', '--lang', language, file]);
      assert.match(stderr, wanted);
      assert.deepStrictEqual([status, stdout, stderr.split('\n').length], [1, '', 2]);
    }
  });
}

test('a file that may not be read is refused', { skip: process.getuid() === 0 && 'root reads everything' }, () => {
  const file = programFile('1;');
  fs.chmodSync(file, 0);
  assert.match(loopscope(['trace', file]).stderr, /permission to read/);
});
