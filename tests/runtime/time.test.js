'use strict';

const assert = require('assert');
const { spawn } = require('child_process');
const { test } = require('node:test');
const { execute, programFile, trace } = require('../support/loopscope');
const { onEachNode, ofKind } = require('./support');

const skippedWaits = ({ steps }) => ofKind(steps, 'pollWoke').filter((step) => step.skipped).length;

onEachNode('an idle hour is skipped, and every clock agrees that it passed', (run) => {
  const result = run(`
    const read = () => [Date.now(), +new Date(), performance.now(), Number(process.hrtime.bigint()) / 1e6, process.uptime() * 1e3];
    const before = read();
    const used = performance.eventLoopUtilization;
    setTimeout(() => {
      console.log(JSON.stringify([...read().map((now, i) => now - before[i]), used().idle]));
    }, 3600000);`);
  for (const elapsed of JSON.parse(result.stdout)) assert.ok(Math.abs(elapsed - 3600000) < 3, `${elapsed}`);
  assert.strictEqual(skippedWaits(result), 1);
});

onEachNode('console.time and the delay histogram use the same clock', (run) => {
  const { stdout } = run(`
    const histogram = require('perf_hooks').monitorEventLoopDelay({ resolution: 10 });
    histogram.enable();
    console.time('wait');
    setTimeout(() => { const until = Date.now() + 200; while (Date.now() < until); }, 50);
    setTimeout(() => { console.timeEnd('wait'); console.log(Math.round(histogram.max / 1e8)); }, 2000);`);
  assert.match(stdout, /^wait: 2\.00\ds\n2\n$/);
});

const WAKERS = {
  'a signal listener': 'process.on("SIGUSR2", () => {});',
  'a written file': 'require("fs").writeFileSync(__filename + ".out", "");',
  'the network': 'require("net").createServer().listen(0, "127.0.0.1").unref();',
  'a finished child': 'require("child_process").execSync("true");',
  'an unreferenced worker': 'new (require("worker_threads").Worker)("setInterval(() => {}, 1e6)", { eval: true }).unref();',
};
for (const [name, setUp] of Object.entries(WAKERS)) {
  onEachNode(`no wait is skipped after ${name}`, (run) => {
    const began = Date.now();
    const result = run(`${setUp} setTimeout(() => console.log('due'), 300);`);
    assert.strictEqual(result.stdout, 'due\n');
    assert.strictEqual(skippedWaits(result), 0);
    assert.ok(Date.now() - began >= 300);
  });
}

const BLOCKERS = {
  'a busy-wait on Date': 'const until = Date.now() + 60; while (Date.now() < until);',
  'a busy-wait on performance.now': 'const until = performance.now() + 60; while (performance.now() < until);',
  'Atomics.wait': 'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60);',
  'execSync': 'require("child_process").execSync("sleep 0.06");',
  'a long loop': 'let sum = 0; for (let i = 0; i < 3e8; i++) sum += i % 7;',
  'one long native call': 'require("crypto").pbkdf2Sync("a", "b", 1e6, 32, "sha256");',
  'many short native calls': 'for (let i = 0; i < 300; i++) require("crypto").pbkdf2Sync("a", "b", 5000, 32, "sha256");',
};
for (const [name, block] of Object.entries(BLOCKERS)) {
  onEachNode(`${name} makes a timer late`, (run) => {
    const { stdout } = run(`const began = Date.now(); setTimeout(() => console.log(Date.now() - began), 1); ${block}`);
    assert.ok(Number(stdout) >= 50, stdout);
  });
}

onEachNode('a loop too short to measure still lets a timer overtake an immediate', (run) => {
  const race = (count) => run(`
    setImmediate(() => {
      setTimeout(() => console.log('timer'), 0);
      setImmediate(() => console.log('immediate'));
      for (let i = 0, sum = 0; i < ${count}; i++) sum += i;
    });`).stdout;
  assert.strictEqual(race(10), 'immediate\ntimer\n');
  assert.strictEqual(race(3e6), 'timer\nimmediate\n');
});

onEachNode('the cost of tracing is not on the clock', (run) => {
  const { stdout } = run(`
    const began = performance.now();
    const big = { list: Array(50).fill('text') };
    (async () => {
      for (let i = 0; i < 20000; i++) await big;
      console.log(performance.now() - began);
    })();`);
  assert.ok(Number(stdout) < 15, stdout);
});

onEachNode('a vm timeout still fires after the clock has jumped', (run) => {
  const { stdout } = run(`
    const vm = require('vm');
    setTimeout(() => {
      console.log(vm.runInNewContext('1 + 1', {}, { timeout: 30000 }));
      try { vm.runInNewContext('for (;;);', {}, { timeout: 50 }); } catch (error) { console.log(error.code); }
    }, 600000);`);
  assert.strictEqual(stdout, '2\nERR_SCRIPT_EXECUTION_TIMEOUT\n');
});

test('a racy program gives the same steps on every run, also under load', (context) => {
  const file = programFile(`
    const fs = require('fs');
    for (const name of ['a', 'b', 'c', 'd', 'e']) fs.readFile(__filename, () => console.log(name));
    require('crypto').randomBytes(8, () => console.log('random'));
    setTimeout(() => console.log('timer'), 0);
    setImmediate(() => setImmediate(() => console.log('immediate')));
    const until = process.hrtime.bigint() + 700000n;
    while (process.hrtime.bigint() < until);
    setTimeout(() => console.log('late timer', Array.from({ length: 300 }, () => Array(2000).fill(0)).length), 20000);`);
  const expected = trace(file).steps;
  const burners = [1, 2, 3].map(() => spawn('sh', ['-c', 'while :; do :; done']));
  context.after(() => burners.forEach((burner) => burner.kill()));
  for (let run = 0; run < 8; run++) assert.deepStrictEqual(trace(file).steps, expected);
});

onEachNode("the first poll wakes early exactly where plain Node's start-up wakes it", (run, node) => {
  const source = 'setTimeout(() => {}, 1000); const began = Date.now(); setImmediate(() => console.log(Date.now() - began > 900)).unref();';
  const { stdout } = run(source);
  // One of V8's own chores can wake a plain run, so it has several tries.
  assert.ok(Array.from({ length: 8 }).some(() => execute(node, [programFile(source)]).stdout === stdout), stdout);
});
