// Hot code is folded, and everything around it is recorded as usual.
'use strict';

const assert = require('assert');
const { trace } = require('../support/loopscope');
const { testOnEachNode, mainOf, assertAsPlain, placesOf } = require('./support');

const AFTER = '\nfunction after() {\n  console.log("after");\n}\nafter();';

/** Each is one line. */
const HOT = {
  'a loop': 'let sum = 0; for (let i = 0; i < 1e7; i++) sum += i;',
  'a loop that calls': 'const f = (n) => n + 1; for (let i = 0; i < 1e6; i = f(i)) f(i);',
  'nested loops': 'let n = 0; for (let i = 0; i < 500; i++) for (let j = 0; j < 500; j++) { let k = 9; while (k--) n++; }',
  'a loop left by a label': 'out: for (;;) for (let i = 0; ; i++) if (i > 1e6) break out;',
  'a loop left by a throw': 'function f() { for (let i = 0; ; i++) if (i > 1e6) throw i; } try { f(); } catch {}',
  'a loop that catches': 'function f() { var f; function f() {} throw 1; } for (let i = 0; i < 3e4; i++) try { f(); } catch {}',
  'recursion': 'const fib = (n) => n < 2 ? n : fib(n - 1) + fib(n - 2); fib(27);',
  'mutual recursion': 'const a = (n) => n && b(n - 1) + b(n - 1), b = (n) => n && a(n - 1) + a(n - 1); a(19);',
  'recursion in a loop': 'function f(n) { for (let i = 0; i < n; i++) f(n - 1); return n; } f(9);',
  'a built-in that calls back': 'Array.from({ length: 1e6 }, (_, i) => i).map((n) => -n).sort((a, b) => a - b);',
  'a generator': 'function* g() { for (let i = 0; i < 1e5; i++) yield i; } [...g()]; for (const x of g());',
  'a stack overflow': 'function down() { down(); } try { down(); } catch (e) { if (!(e instanceof RangeError)) throw e; }',
  'a busy wait': 'const end = Date.now() + 30; while (Date.now() < end);',
};

for (const [name, source] of Object.entries(HOT)) {
  testOnEachNode(`folds ${name}`, ({ node }) => {
    const { steps, outputs } = assertAsPlain(node, mainOf({ 'p.js': source + AFTER }));
    assert.ok(steps.some(({ kind }) => kind === 'fold'));
    assert.ok(steps.length < 10000, `${steps.length} steps`);
    assert.deepStrictEqual(placesOf(outputs[0]), ['p.js:3', 'p.js:5']);
    const before = steps.slice(0, steps.indexOf(outputs[0])).slice(-3);
    assert.deepStrictEqual(before.map(({ kind, line }) => `${kind} ${line}`), ['statement 5', 'call 2', 'statement 3']);
  });
}

testOnEachNode('an output inside a fold has its stack', ({ node }) => {
  const { outputs } = assertAsPlain(node, mainOf({ 'p.js': `function report(i) {
    console.log(i);
  }
  const meter = { get value() { report('getter'); } };
  for (let i = 1; i <= 3e5; i++) {
    if (i % 1e5 === 0)
      report(i);
  }
  for (let i = 1; i <= 3e5; i++) {
    if (i % 1e5 === 0)
      meter.value;
  }` }));
  const [called, read] = ['p.js:2 p.js:7', 'p.js:2 p.js:4 p.js:11'];
  assert.deepStrictEqual(outputs.map((output) => placesOf(output).join(' ')), [called, called, called, read, read, read]);
});

testOnEachNode('a function that prints keeps its frames in a hot loop, under whatever name', ({ node }) => {
  const say = 'function say(i) { if (i === 2e5) console.log(i); }';
  const cases = {
    'through two others': [say, 'const inner = (i) => say(i);', 'const f = (i) => inner(i);'],
    'declared later': ['function inner(i) { if (i === 2e5) console.log(i); }', 'const middle = (i) => inner(i);', 'function f(i) { middle(i); }'],
    'as a parameter': [say, 'const quiet = () => {}, call = (quiet, i) => quiet(i), inner = call;', 'const f = (i) => call(say, i);'],
    'assigned again': [say, 'let inner = () => {}; [inner] = [(i) => say(i)];', 'const f = (i) => inner(i);'],
    'through a getter': [say, 'let n = 0; const meter = { get value() { say(n++); } };', 'const f = () => meter.value;'],
    'through valueOf': [say, 'let n = 0; const meter = { valueOf() { say(n++); } };', 'const f = () => meter + 1;'],
    'through an assigned toString': [say, 'let n = 0; const meter = {}; meter.toString = () => say(n++);', 'const f = () => `${meter}`;'],
    'through a proxy': [say, 'let n = 0; const meter = new Proxy({}, { has: () => say(n++) });', 'const f = () => 0 in meter;'],
    'through an iterator': [say, 'let n = 0; const meter = { [Symbol.iterator]: () => say(n++) || [].values() };', 'const f = () => [...meter];'],
    'as a method of arrays': [say, 'const list = { push: (i) => say(i) };', 'const f = (i) => list.push(i);'],
  };
  for (const [name, lines] of Object.entries(cases)) {
    const { outputs } = assertAsPlain(node, mainOf({ 'p.js': `${lines.join('\n')}\nfor (let i = 0; i <= 2e5; i++) f(Math.abs(i));` }));
    assert.deepStrictEqual(placesOf(outputs[0]), ['p.js:1', 'p.js:2', 'p.js:3', 'p.js:4'], name);
  }
});

testOnEachNode('a hot function keeps its frame when it sets off code from another file', ({ node }) => {
  const meter = 'let n = 0; const meter = { get value() { if (n++ === 2e5) console.log(n); } };';
  const loop = (name) => `\nconst f = () => ${name}.value;\nfor (let i = 0; i <= 2e5; i++) f();`;
  const cases = [
    [{ 'p.js': `const meter = require('./q.js');${loop('meter')}`, 'q.js': `${meter} module.exports = meter;` }, 'q.js:1 p.js:2 p.js:3'],
    [{ 'p.mjs': `import meter from './q.mjs';${loop('meter')}`, 'q.mjs': `${meter} export default meter;` }, 'q.mjs:1 p.mjs:2 p.mjs:3'],
    [{ 'p.js': `${meter} global.shared = meter; require('./q.js');`, 'q.js': loop('shared') }, 'p.js:1 q.js:2 q.js:3'],
  ];
  for (const [files, expected] of cases) {
    const { outputs } = assertAsPlain(node, mainOf(files));
    assert.strictEqual(placesOf(outputs[0]).slice(0, 3).join(' '), expected);
  }
});

testOnEachNode('a hot loop is recorded again after it prints through a stream or a renamed function', ({ node }) => {
  const makers = [
    "Object.fromEntries([['push', console.log]])",
    "new (require('node:stream').Readable)({ read() {} }); out.pipe(process.stdout)",
  ];
  for (const maker of makers) {
    const { steps, outputs } = assertAsPlain(node, mainOf({ 'p.js': `const out = ${maker}; setImmediate(() => { out.push('a');
      for (let i = 0; i < 2e5 + 3; i++) {
        if (i === 2e5) out.push('b');
      } });` }));
    const afterOutput = steps.slice(steps.indexOf(outputs[1]));
    assert.strictEqual(afterOutput.filter(({ kind, line }) => kind === 'statement' && line === 3).length, 2, maker);
  }
});

testOnEachNode('a hot loop is recorded again once a method with a quiet name schedules something', ({ node }) => {
  const { steps } = trace(mainOf({ 'p.js': `const queue = Object.fromEntries([['pu' + 'sh', process.nextTick]]);
    for (let i = 0; i < 2e5 + 3; i++) {
      if (i === 2e5) queue.push(Object);
    }` }), ['--node', node]);
  const afterFold = steps.slice(steps.findLastIndex(({ kind }) => kind === 'fold'));
  assert.strictEqual(afterFold.filter(({ kind, line }) => kind === 'statement' && line === 3).length, 2);
});

testOnEachNode('what a hot loop prints through a method with a quiet name has its line', ({ node }) => {
  const { outputs } = assertAsPlain(node, mainOf({ 'p.js': `const out = Object.fromEntries([['pu' + 'sh', console.log]]); out.push(0);
    for (let i = 0; i < 2e5 + 2; i++) {
      if (i === 2e5) out.push(1);
      if (i > 2e5) out.push(2);
    }` }));
  assert.deepStrictEqual(outputs.flatMap(placesOf), ['p.js:1', 'p.js:3', 'p.js:4']);
});

testOnEachNode('a loop that prints, schedules or awaits in each iteration is never folded', ({ node }) => {
  for (const body of ['console.log(i);', 'setImmediate(() => {});', 'await i;']) {
    const { steps } = trace(mainOf({ 'p.js': `(async () => { for (let i = 0; i < 1500; i++) ${body} })();` }), ['--node', node]);
    assert.ok(!steps.some(({ kind }) => kind === 'fold'), body);
  }
});

testOnEachNode('a short loop stops once in each iteration', ({ node }) => {
  const { steps } = trace(mainOf({ 'p.js': 'for (let i = 0; i < 2; i++) {\n  i;\n}\n0;' }), ['--node', node]);
  assert.deepStrictEqual(steps.filter(({ kind }) => kind === 'statement').map(({ line }) => line), [1, 1, 2, 1, 2, 4]);
});

testOnEachNode('every run folds at the same steps', ({ node }) => {
  const file = mainOf({ 'p.js': `${HOT['nested loops']}\n${HOT.recursion}${AFTER}` });
  const run = () => trace(file, ['--node', node]).steps.map(({ kind, line }) => `${kind} ${line}`);
  assert.deepStrictEqual(run(), run());
});
