'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { execute, folderWith, loopscope, programFile, trace } = require('../support/loopscope');
const { onEachNode } = require('./support');

function script(text) {
  const file = path.join(folderWith({ 'my tools/node': `#!/bin/sh\n${text}\n` }), 'my tools', 'node');
  fs.chmodSync(file, 0o755);
  return file;
}

onEachNode('arguments, folder, environment and input reach the program, and nothing of ours', (_run, node) => {
  const file = programFile(`
    const { argv, execArgv, env } = process;
    console.log(JSON.stringify([argv.slice(1), execArgv, process.cwd(), Object.entries(env).sort()]));
    console.log(require('fs').readFileSync(0, 'utf8'), Object.keys(require.cache));`);
  const options = { cwd: folderWith({}), env: { GREETING: '你好', UV_USE_IO_URING: '1' }, input: 'typed' };
  const args = ['one two', '--three'];
  assert.strictEqual(trace(file, ['--node', node, '--', ...args], options).stdout, execute(node, [file, ...args], options).stdout);
});

onEachNode('a forked child and a worker run untraced', (run) => {
  const { stdout } = run(`
    const { Worker, isMainThread, parentPort } = require('worker_threads');
    if (!isMainThread) parentPort.postMessage('worker');
    else if (process.send) process.send('child', () => process.disconnect());
    else require('child_process').fork(__filename).on('message', (text) => {
      console.log(text);
      new Worker(__filename).on('message', console.log);
    });`);
  assert.strictEqual(stdout, 'child\nworker\n');
});

for (const [name, start] of [['replaces itself with Node', 'exec '], ['waits for Node', '']]) {
  test(`works behind a shim that ${name}`, () => {
    const shim = script(`ls / > /dev/null\n${start}"${process.execPath}" "$@"\nexit $?`);
    const { outputs } = trace(programFile('setImmediate(() => console.log("hi"));'), ['--node', shim]);
    assert.deepStrictEqual(outputs.map((step) => [step.text, step.phase]), [['hi\n', 'check']]);
  });
}

test('refuses when a shim has dropped the preload', () => {
  const shim = script(`unset LD_PRELOAD\nexec "${process.execPath}" "$@"`);
  const { status, stdout, stderr } = loopscope(['trace', '--node', shim, programFile('console.log("unseen");')]);
  assert.strictEqual(status, 1);
  assert.match(stderr, /could not take hold of this Node's clock/);
  assert.doesNotMatch(stdout, /unseen/);
});

test('refuses something that is not Node', () => {
  const { status, stderr } = loopscope(['trace', '--node', script('exit 9'), programFile('')]);
  assert.strictEqual(status, 1);
  assert.match(stderr, /ended with code 9 before/);
});

test('works without a writable cache, and with a damaged one', () => {
  const file = programFile('console.log(1);');
  const uncached = trace(file, [], { env: { XDG_CACHE_HOME: '/proc/none' } });
  assert.deepStrictEqual([uncached.stdout, uncached.exit.ending], ['1\n', 'exited']);
  const env = { XDG_CACHE_HOME: folderWith({}) };
  trace(file, [], { env });
  const folder = path.join(env.XDG_CACHE_HOME, 'loopscope');
  const [cache] = fs.readdirSync(folder);
  fs.truncateSync(path.join(folder, cache), 4096);
  assert.strictEqual(trace(file, [], { env }).stdout, '1\n');
  trace(file, [], { env });
  assert.ok(fs.statSync(path.join(folder, cache)).size > 4096);
});

onEachNode('the cache that the first run makes is accepted by the next', (_run, node) => {
  const env = { XDG_CACHE_HOME: folderWith({}) };
  const folder = path.join(env.XDG_CACHE_HOME, 'loopscope');
  const cachesAfterRun = () => {
    trace(programFile('0;'), ['--node', node], { env });
    return fs.readdirSync(folder).map((name) => fs.statSync(path.join(folder, name)).ino);
  };
  const made = cachesAfterRun();
  assert.strictEqual(made.length, 1);
  assert.deepStrictEqual(cachesAfterRun(), made);
});

onEachNode('the exit code is the one that Node ends with, however late it is set', (_run, node) => {
  const programs = {
    'wraps-emit.js': 'const { emit } = process; process.emit = (name) => { emit.call(process, name); if (name === "exit") process.exitCode = 4; };',
    'in-microtask.js': 'process.on("exit", () => Promise.resolve().then(() => { process.exitCode = 5; }));',
    'unsettled.mjs': 'await new Promise(() => {});',
  };
  for (const [name, source] of Object.entries(programs)) {
    const file = programFile(source, name);
    assert.strictEqual(trace(file, ['--node', node]).status, execute(node, [file]).status, name);
  }
});

test('Node 10 drains microtasks once after all the timers', { skip: !process.env.LOOPSCOPE_TEST_NODE10 }, () => {
  const { outputs } = trace(programFile(`
    for (const name of ['a', 'b']) setTimeout(() => { console.log(name); Promise.resolve().then(() => console.log(name + '!')); }, 5);`),
  ['--node', process.env.LOOPSCOPE_TEST_NODE10]);
  assert.deepStrictEqual(outputs.map((step) => [step.text.trim(), step.phase, step.microtask]), [
    ['a', 'timers', 'none'], ['b', 'timers', 'none'], ['a!', 'timers', 'promise'], ['b!', 'timers', 'promise'],
  ]);
});

test("Node 10 calls the program's prepareStackTrace only for the program", { skip: !process.env.LOOPSCOPE_TEST_NODE10 }, () => {
  const file = programFile('Error.prepareStackTrace = () => console.log("asked"); const later = setTimeout; later(() => console.log("ran"));');
  assert.strictEqual(trace(file, ['--node', process.env.LOOPSCOPE_TEST_NODE10]).stdout, 'ran\n');
});
