// How often plain Node gives each order.
'use strict';

const assert = require('assert');
const { spawn } = require('child_process');
const { once } = require('events');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { binary, environment, folderWith, programFile } = require('../support/loopscope');
const { until } = require('../support/terminal');
const { races, racesOf } = require('./support');

const IS_PLAIN = '!require("fs").readFileSync("/proc/self/cmdline", "utf8").includes("boot.cjs")';
const counts = (result) => [...result.orders.map((order) => order.plainRuns), result.otherPlainRuns];

test('a file from Windows runs in its own folder', () => {
  const folder = folderWith({ 'a.js': "\ufeffconsole.log(require('./b'));\r\n", 'b.js': 'module.exports = 1;' });
  assert.deepStrictEqual(counts(racesOf(path.join(folder, 'a.js'), ['--plain-runs', '2'])), [2, 0]);
});

test('of Markdown, only the code runs', () => {
  assert.deepStrictEqual(counts(races('Run it:\n```js\nconsole.log(1);\n```\n', ['--plain-runs', '2'])), [2, 0]);
});

test('orders that differ only on stderr are told apart', () => {
  const result = races(
    `const plain = ${IS_PLAIN};
    setTimeout(() => console.error('timer'));
    setImmediate(() => console.error('immediate'));
    if (plain) for (const end = Date.now() + 5; Date.now() < end; );`,
    ['--plain-runs', '3'],
  );
  assert.strictEqual(result.orders.find((order) => order.console === 'timer\nimmediate\n').plainRuns, 3);
});

test('a plain run that prints something else takes back a guarantee', () => {
  const likelihood = (source) => races(source, ['--plain-runs', '1']).orders[0].likelihood;
  assert.deepStrictEqual([likelihood('console.log(true);'), likelihood(`console.log(${IS_PLAIN});`)], ['guaranteed', 'usual']);
});

test('a program that never ends gets no plain runs', () => {
  const result = races('setInterval(() => {}, 1);', ['--plain-runs', '2', '--max-steps', '100']);
  assert.deepStrictEqual([result.gaps, result.otherPlainRuns], [['cutShort'], undefined]);
});

/** Gives loopscope, and its first plain run, which does not end. */
function startEndlessPlainRun() {
  const note = path.join(folderWith({}), 'pid');
  const file = programFile(`if (${IS_PLAIN}) {
    require('fs').writeFileSync(process.argv[2], process.pid + '\\n');
    setInterval(() => {}, 1000);
  }`);
  const args = ['races', file, '--plain-runs', '5', '--timeout', '600', '--', note];
  const child = spawn(binary, args, { env: environment, detached: true, stdio: ['ignore', 'pipe', 'inherit'] });
  until(
    () => fs.existsSync(note) && fs.readFileSync(note, 'utf8').endsWith('\n'),
    () => 'no plain run began',
  );
  return { child, pid: Number(fs.readFileSync(note, 'utf8')) };
}

function isRunning(pid) {
  try {
    return !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

test('Ctrl-C prints what was found, without the run that it ended', async () => {
  const { child } = startEndlessPlainRun();
  let text = '';
  child.stdout.on('data', (data) => (text += data));
  process.kill(-child.pid, 'SIGINT');
  const [status] = await once(child, 'close');
  assert.strictEqual(status, 0);
  assert.match(text, /Order 1: \w+, 0 of 0 plain runs/);
});

test('no plain run outlives a killed loopscope', () => {
  const { child, pid } = startEndlessPlainRun();
  assert.ok(isRunning(pid));
  child.kill('SIGKILL');
  until(
    () => !isRunning(pid),
    () => 'the plain run is still there',
  );
});
