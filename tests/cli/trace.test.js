// trace and record: their formats, their exit status, and following a run that is still going.
'use strict';

const assert = require('assert');
const { spawn } = require('child_process');
const { once } = require('events');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { binary, environment, folderWith, programFile, loopscope, trace } = require('../support/loopscope');

const server = "require('net').createServer().listen(0, '127.0.0.1', () => console.log('up', process.pid));\n";

/** Starts a trace and resolves once it has printed the server's first line. */
async function follow(source, args) {
  const child = spawn(binary, ['trace', programFile(source), ...args], { env: environment, stdio: ['ignore', 'pipe', 'pipe'] });
  const seen = { stdout: '', stderr: '' };
  for (const name of Object.keys(seen)) child[name].setEncoding('utf8').on('data', (text) => (seen[name] += text));
  const closed = once(child, 'close');
  while (!/up \d+/.test(seen.stdout)) {
    const more = once(child.stdout, 'data').then(() => true);
    assert.ok(await Promise.race([more, closed.then(() => false)]), `ended early: ${seen.stderr}`);
  }
  return { child, seen, closed };
}

test('an output line has the fixed fields', () => {
  const file = programFile(`function inner() {
  console.log('hi');
}
setImmediate(() => {
  Promise.resolve().then(function outer() {
    inner();
  });
  queueMicrotask(() => {});
});
`, 'a.js');
  const { outputs, exit } = trace(file);
  assert.deepStrictEqual({ ...outputs[0], step: 0 }, {
    kind: 'output', step: 0, phase: 'check', microtask: 'promise', stream: 'stdout', text: 'hi\n',
    stack: [{ name: 'inner', file: 'a.js', line: 2 }, { name: 'outer', file: 'a.js', line: 6 }],
    queues: { nextTick: 0, promise: 1, timers: 0, pending: 0, poll: 0, check: 0, close: 0 },
  });
  assert.deepStrictEqual([exit.kind, exit.exitCode, exit.truncated], ['exit', 0, false]);
});

test("Node's housekeeping is printed only on request", () => {
  const file = programFile("console.log('hi');\n");
  assert.ok(!trace(file).steps.some((step) => step.housekeeping));
  assert.ok(trace(file, ['--housekeeping']).steps.some((step) => step.housekeeping));
});

test("the program's exit code is in the trace, not in ours", () => {
  const file = programFile('process.exitCode = 7;\n');
  assert.strictEqual(trace(file).status, 7);
  for (const args of [['trace', file], ['record', file, '-o', `${file}.loop`]]) {
    const { status, stderr } = loopscope(args);
    assert.deepStrictEqual([status, stderr], [0, '']);
  }
});

test('control characters in output, source and names are never printed raw', () => {
  const controls = '\x1b[2J\x07\x7f\x9b\u202e';
  const file = programFile(`setTimeout(() => console.log('${controls}\\0"\\\\'));\n`, 'a\x1b[31m.js');
  assert.strictEqual(trace(file).stdout, `${controls}\0"\\\n`);
  for (const args of [['trace'], ['trace', '--format', 'json'], ['why'], ['why', '1']]) {
    const { stdout } = loopscope([args[0], file, ...args.slice(1)]);
    assert.match(stdout, /\[2J/);
    assert.deepStrictEqual([...'\x1b\x07\x7f\x9b\u202e\0'].filter((control) => stdout.includes(control)), []);
  }
});

test('a recording gives the same trace as its program, without Node', () => {
  const file = programFile("const later = (f) => setTimeout(f, 5);\nlater(function named() { console.log('x'); });\n");
  assert.strictEqual(loopscope(['record', file, '-o', `${file}.loop`]).status, 0);
  assert.deepStrictEqual(trace(`${file}.loop`, [], { env: { PATH: '' } }).steps, trace(file).steps);
});

test('a run cut by a limit says so on stderr, and succeeds', () => {
  const file = programFile('setInterval(() => {}, 10);\n');
  for (const args of [['trace', file], ['record', file, '-o', `${file}.loop`]]) {
    const { status, stderr } = loopscope([...args, '--max-steps', '2000']);
    assert.match(stderr, /^loopscope: Recording stopped at the limit of 2000 steps/);
    assert.strictEqual(status, 0);
  }
  assert.strictEqual(trace(`${file}.loop`).exit.truncated, true);
});

test('a syntax error fails, ends the JSON with its exit line, and replaces no recording', () => {
  const cwd = folderWith({ 'good.js': '1;\n', 'bad.js': 'let = = 1;\n' });
  assert.strictEqual(loopscope(['trace', 'bad.js'], { cwd }).status, 1);
  assert.strictEqual(trace('bad.js', [], { cwd }).exit.kind, 'exit');
  loopscope(['record', 'good.js', '-o', 'x.loop'], { cwd });
  const before = fs.readFileSync(path.join(cwd, 'x.loop'));
  assert.strictEqual(loopscope(['record', 'bad.js', '-o', 'x.loop'], { cwd }).status, 1);
  assert.deepStrictEqual(fs.readFileSync(path.join(cwd, 'x.loop')), before);
});

test('record does not run the program if it could not save the result', () => {
  const cwd = folderWith({ 'a.js': "require('fs').writeFileSync('ran', '');\n" });
  assert.strictEqual(loopscope(['record', 'a.js', '-o', 'a.js'], { cwd }).status, 1);
  assert.deepStrictEqual(fs.readdirSync(cwd), ['a.js']);
});

for (const [format, lastLine] of [['json', /"kind":"exit".*"truncated":true.*\n$/], ['text', /The run was interrupted.*\n$/]]) {
  test(`${format} follows a live server, and Ctrl-C still gives the exit step`, async () => {
    const { child, seen, closed } = await follow(server, ['--format', format]);
    child.kill('SIGINT');
    assert.deepStrictEqual(await closed, [0, null]);
    assert.match(seen.stdout, lastLine);
  });
}

test('a closed pipe ends the trace quietly', async () => {
  const { child, seen, closed } = await follow(`${server}setInterval(() => console.log('more'), 5);\n`, []);
  child.stdout.destroy();
  assert.deepStrictEqual([await closed, seen.stderr], [[0, null], '']);
});

test('a full disk is an error', () => {
  const full = fs.openSync('/dev/full', 'w');
  const { status, stderr } = loopscope(['trace', '-e', '1'], { stdio: ['ignore', full, 'pipe'] });
  fs.closeSync(full);
  assert.match(stderr, /cannot write the output/);
  assert.strictEqual(status, 1);
});

test('a character cut in two is joined, and one never completed is marked', () => {
  const source = "const bytes = Buffer.from('你好'); for (const part of [bytes.subarray(0, 1), bytes.subarray(1, 5)]) process.stdout.write(part);";
  assert.strictEqual(trace(programFile(source)).stdout, '你\ufffd');
});
