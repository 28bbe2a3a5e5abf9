// How a browser run ends, what it refuses, and that it leaves nothing behind.
'use strict';

const assert = require('assert');
const { spawn } = require('child_process');
const { once } = require('events');
const fs = require('fs');
const http = require('http');
const path = require('path');
const { describe, it } = require('node:test');

const { binary, environment, eventually, folderWith, programFile, trace } = require('../support/loopscope');
const { run, traceInBrowser } = require('./support');

/** Every process of a run has its temporary folder in its environment or its arguments. */
function leftovers(folder) {
  const mentions = (pid, name) => {
    try {
      return fs.readFileSync(`/proc/${pid}/${name}`, 'latin1').includes(folder);
    } catch {
      return false;
    }
  };
  const pids = fs.readdirSync('/proc').filter((pid) => /^\d+$/.test(pid) && (mentions(pid, 'cmdline') || mentions(pid, 'environ')));
  return [...pids, ...fs.readdirSync(folder)];
}

async function withServer(use) {
  const server = http.createServer((_request, response) => response.setHeader('Access-Control-Allow-Origin', '*').end('answer'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    await use(`http://127.0.0.1:${server.address().port}/`, server);
  } finally {
    server.closeAllConnections();
    server.close();
  }
}

async function traceUntilRequest(file, server) {
  const child = spawn(binary, ['trace', '--browser', file], { env: environment, stdio: ['ignore', 'pipe', 'ignore'] });
  let text = '';
  child.stdout.on('data', (chunk) => (text += chunk));
  await once(server, 'request');
  child.kill('SIGINT');
  await once(child, 'close');
  return text;
}

describe('a browser run', { concurrency: 2 }, () => {
  it('leaves nothing behind when it ends, also in a temporary folder with a long path', async () => {
    const TMPDIR = path.join(folderWith({}), 'long'.repeat(30));
    fs.mkdirSync(TMPDIR);
    const { stdout } = await run(['trace', '--browser', '-e', 'console.log(1)'], { TMPDIR });
    assert.match(stdout, /in Chromium \d[^]*stdout> 1[^]*nothing more scheduled/);
    assert.deepStrictEqual(leftovers(TMPDIR), []);
  });

  for (const signal of ['SIGINT', 'SIGKILL']) {
    it(`leaves nothing behind after ${signal}, in the middle of an endless loop`, () => withServer(async (url, server) => {
      const TMPDIR = folderWith({});
      const file = programFile(`const request = new XMLHttpRequest(); request.open('GET', '${url}', false); request.send(); for (;;);`);
      const child = spawn(binary, ['trace', '--browser', file], { env: { ...environment, TMPDIR }, stdio: 'ignore' });
      await once(server, 'request');
      assert.ok(leftovers(TMPDIR).length > 3);
      child.kill(signal);
      await once(child, 'exit');
      await eventually(() => leftovers(TMPDIR).length === 0);
    }));
  }

  it('keeps the steps of an endless loop, and what was queued behind it', () => withServer(async (url, server) => {
    const file = programFile(`Promise.resolve().then(function starved() {});
      const request = new XMLHttpRequest(); request.open('GET', '${url}', false); request.send(); for (;;);`);
    const text = await traceUntilRequest(file, server);
    assert.match(text, /\[starved\] joins[^]*interrupted.*\[starved\] from line 1 never ran/);
    assert.doesNotMatch(text, /exception/);
  }));

  it('keeps every one of many short tasks that come just before an endless loop', () => withServer(async (url, server) => {
    const file = programFile(`addEventListener('load', () => setTimeout(() => {
      for (let i = 0; i < 500; i++) setTimeout(() => console.log('task', i));
      setTimeout(() => { const request = new XMLHttpRequest(); request.open('GET', '${url}', false); request.send(); for (;;); });
    }, 100));`);
    const text = await traceUntilRequest(file, server);
    assert.deepStrictEqual(text.match(/(?<=stdout> task )\d+/g).map(Number), [...Array(500).keys()]);
  }));

  it('stops at the step limit, in a script and in microtasks', async () => {
    for (const [code, reason] of [['for (;;) console.log(1)', /flooding|loop at/], ['(function f() { Promise.resolve().then(f); })()', /starving/]]) {
      const { exit } = await traceInBrowser(programFile(code), ['--max-steps', '100000']);
      assert.strictEqual(exit.ending, 'step_limit');
      assert.match(exit.reason, reason);
    }
  });

  it('stops at --timeout', async () => {
    const { exit } = await traceInBrowser(programFile('setInterval(() => {}, 1000)'), ['--timeout', '2']);
    assert.deepStrictEqual([exit.ending, exit.truncated], ['timeout', true]);
  });

  it('serves the folder, but nothing hidden or outside it, and reaches a server', () => withServer(async (url) => {
    const code = `for (const name of ['open.txt', '.env', '..%2Fouter.txt', '${url}']) console.log((await fetch(name)).status);
      alert('no dialog holds it up'); debugger; location.href = 'open.txt';`;
    const folder = folderWith({ 'outer.txt': '', 'site/open.txt': '', 'site/.env': '', 'site/page.js': code });
    const { stdout, exit } = await traceInBrowser(path.join(folder, 'site', 'page.js'));
    assert.deepStrictEqual([stdout, exit.ending], ['200\n404\n404\n200\n', 'exited']);
  }));

  it('waits for a busy worker, and shows what it prints', async () => {
    const folder = folderWith({
      'page.js': 'new Worker("work.js", { type: "module" }).onmessage = ({ data }) => console.log(data);',
      'work.js': 'import word from "./word.js"; console.log(word, 1); for (const end = Date.now() + 3000; Date.now() < end;); postMessage("done");',
      'word.js': 'export default String("working");',
    });
    const { outputs } = await traceInBrowser(path.join(folder, 'page.js'));
    assert.deepStrictEqual(outputs.map(({ text, foreign }) => [text, Boolean(foreign)]).sort(), [['done\n', false], ['working 1\n', true]]);
  });

  const refusals = [
    ['a syntax error', ['--browser', programFile('let a;\nlet b = ;')], {}, /program.js:2\n.*let b = ;[^]*SyntaxError: Unexpected token/],
    ['a syntax error in a page', [programFile('<p>\n<script>\n)</script>', 'page.html')], {}, /page.html:3\n/],
    ['a click on nothing', ['--click', '#none', programFile('')], {}, /No element matches "#none"/],
    ['a bad selector', ['--click', '"]', programFile('')], {}, /is not a CSS selector/],
    ['a schedule', ['--browser', '--schedule', 'm1', programFile('')], {}, /only under Node/],
    ['no browser', ['--browser', programFile('')], { PATH: folderWith({}), LOOPSCOPE_BROWSER: '' }, /apt install chromium/],
    ['a browser that ends at once', ['--browser', programFile('')], { LOOPSCOPE_BROWSER: 'false' }, /ended on its own/],
  ];
  for (const [name, args, env, complaint] of refusals) {
    it(`explains ${name}`, async () => {
      const TMPDIR = folderWith({});
      const { status, stderr } = await run(['trace', ...args], { ...env, TMPDIR });
      assert.match(stderr, complaint);
      assert.deepStrictEqual([status, leftovers(TMPDIR)], [1, []]);
    });
  }

  it('points to the other runtime', async () => {
    assert.match((await run(['trace', '--browser', '-e', 'process.nextTick(f)'])).stdout, /process belongs to Node/);
    assert.match((await run(['trace', '-e', 'document.title'])).stdout, /Add --browser/);
    assert.strictEqual(trace(programFile('console.log(typeof document)')).stdout, 'undefined\n');
  });

  it('is a side of compare', async () => {
    const { stdout } = await run(['compare', '--browser', '-e', 'console.log(typeof process)']);
    assert.match(stdout, /Node \d.*browser \d[^]*object.*\n?.*undefined/);
  });

  it('answers why from a stored run, without a browser', async () => {
    const file = path.join(__dirname, '..', '..', 'lessons', 'recordings', 'browser-frames.loop');
    const { stdout } = await run(['why', file, 'microtask', 'second'], { PATH: '' });
    assert.match(stdout, /is a microtask/);
    assert.doesNotMatch(stdout, /Node|nextTick/);
  });
});
