// Saving a run, and opening what was saved, whatever happened to it since.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { pathToFileURL } = require('url');

const { folderWith, loopscope, programFile, trace } = require('../support/loopscope');
const { expectedOf, facts, formatVersion, recordingOf } = require('./fixture');

const ORDER = `setTimeout(function late() { console.log('timer'); }, 20);
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
`;
const whole = fs.readFileSync(recordingOf(formatVersion));

function record(program, options) {
  const file = path.join(folderWith({}), 'run.loop');
  const result = loopscope(['record', program, '-o', file], options);
  assert.strictEqual(result.status, 0, result.stderr);
  return file;
}

function assertRefused(args, pattern, options) {
  const { status, stdout, stderr } = loopscope(args, options);
  assert.match(stderr, pattern);
  assert.deepStrictEqual([status, stdout, stderr.split('\n').length], [1, '', 2]);
}

test('a recording traces as the program did, with no Node and no program', () => {
  const program = programFile(ORDER);
  const live = trace(program);
  const file = record(program);
  fs.rmSync(program);
  const saved = trace(file, [], { env: { PATH: folderWith({}) } });
  assert.strictEqual(saved.stdout, 'tick\npromise\ntimer\n');
  assert.deepStrictEqual(saved.steps, live.steps);
});

test('a recording opens under any name, and from stdin', () => {
  const { steps } = trace(recordingOf(formatVersion));
  assert.deepStrictEqual(trace(programFile(whole, 'renamed.js')).steps, steps);
  assert.deepStrictEqual(trace('-', [], { input: whole }).steps, steps);
});

for (let version = 1; version <= formatVersion; version++) {
  test(`a recording of format ${version} still tells the same`, () => {
    assert.deepStrictEqual(facts(recordingOf(version)), require(expectedOf(version)));
  });
}

test('a cut-off recording opens as far as it goes, and says so', () => {
  const all = trace(recordingOf(formatVersion)).stdout;
  let shown = '';
  for (let part = 1; part < 40; part++) {
    const cut = programFile(whole.subarray(0, Math.floor((whole.length * part) / 40)), 'cut.loop');
    const { stdout, exit } = trace(cut);
    assert.deepStrictEqual([exit.kind, exit.truncated], ['exit', true]);
    assert.ok(all.startsWith(stdout) && stdout.startsWith(shown), `part ${part} shows ${stdout}`);
    shown = stdout;
    if (part === 20) assert.match(loopscope(['trace', cut]).stderr, /cut off/);
  }
  assert.match(shown, /timer\nread\n/);
  assertRefused(['trace', programFile('', 'empty.loop')], /empty\.loop is cut off before its first event/);
});

test('a damaged or newer recording gets a message', () => {
  const changed = (offset, byte) => programFile(Buffer.from(whole).fill(byte, offset, offset + 1), 'a.loop');
  for (const offset of [0, 13, whole.length >> 1]) {
    assertRefused(['trace', changed(offset, whole[offset] ^ 1)], /a\.loop is damaged/);
  }
  assertRefused(['trace', changed(8, formatVersion + 1)], /newer loopscope .*Update/);
});

test('a recording holds no environment value and no home path', () => {
  const secret = 'hunter2-0451';
  const home = fs.realpathSync(folderWith({ '张 三/x': '' })) + '/张 三';
  const program = path.join(home, 'program.mjs');
  fs.writeFileSync(program, `const written = '${home}/notes';
const token = process.env.TOKEN;
function show() {
  console.log(written, token.length);
}
show();
console.log(import.meta.url);
throw new Error(process.env.HOME);
`);
  const file = record(program, { env: { HOME: home, TOKEN: secret, UNREAD: 'never-read-7731' } });
  const bytes = fs.readFileSync(file);
  for (const text of [secret, 'never-read-7731', home, pathToFileURL(home).pathname]) {
    assert.ok(!bytes.includes(text), `it holds ${text}`);
  }
  const { stdout, outputs } = trace(file);
  assert.strictEqual(stdout, '~/notes 12\nfile://~/program.mjs\n');
  assert.deepStrictEqual(outputs[0].stack.map((frame) => frame.line), [4, 6]);
});

test('a recording hides the environment values that the program printed', () => {
  const file = record(programFile('console.log(`key ${process.env.TOKEN}`, { PIN: process.env.PIN });'), { env: { TOKEN: 'hunter2-0451', PIN: '739' } });
  assert.strictEqual(trace(file).stdout, "key <hidden> { PIN: '<hidden>' }\n");
});

test('a replaced recording keeps its permissions', () => {
  const cwd = folderWith({ 'a.js': ORDER, 'old.loop': whole });
  for (const mode of [0o600, 0o666]) {
    fs.chmodSync(path.join(cwd, 'old.loop'), mode);
    assert.strictEqual(loopscope(['record', 'a.js', '-o', 'old.loop'], { cwd }).status, 0);
    assert.strictEqual(fs.statSync(path.join(cwd, 'old.loop')).mode & 0o777, mode);
  }
});

test('saving replaces only a recording or an empty file', () => {
  const cwd = folderWith({ 'a.js': ORDER, 'notes.txt': 'keep', 'old.loop': whole, 'empty.loop': '', 'folder/x': '' });
  fs.symlinkSync('a.js', path.join(cwd, 'soft.loop'));
  fs.linkSync(path.join(cwd, 'a.js'), path.join(cwd, 'hard.loop'));
  const before = fs.readdirSync(cwd);
  for (const target of ['a.js', 'soft.loop', 'hard.loop', 'notes.txt', 'folder']) {
    assertRefused(['record', 'a.js', '-o', target], /is not a recording, so it was left/, { cwd });
  }
  assertRefused(['record', 'a.js', '-o', 'absent/a.loop'], /absent\/a\.loop/, { cwd });
  assert.strictEqual(fs.readFileSync(path.join(cwd, 'a.js'), 'utf8'), ORDER);
  assert.strictEqual(fs.readFileSync(path.join(cwd, 'notes.txt'), 'utf8'), 'keep');

  for (const target of ['old.loop', 'empty.loop']) {
    assert.strictEqual(loopscope(['record', 'a.js', '-o', target], { cwd }).status, 0);
    assert.strictEqual(trace(target, [], { cwd }).stdout, 'tick\npromise\ntimer\n');
  }
  assert.deepStrictEqual(fs.readdirSync(cwd), before);
});

test('a program does not run when its recording could not be saved', () => {
  const cwd = folderWith({ 'a.js': "require('fs').writeFileSync('ran', '');" });
  assertRefused(['record', 'a.js', '-o', 'a.js'], /is not a recording/, { cwd });
  assertRefused(['record', 'a.js', '-o', 'a.js/run.loop'], /folder does not exist/, { cwd });
  assert.deepStrictEqual(fs.readdirSync(cwd), ['a.js']);
});
