// A traced program behaves as it does in plain Node, down to its error texts and stack traces.
'use strict';

const assert = require('assert');
const { trace } = require('../support/loopscope');
const { testOnEachNode, mainOf, assertAsPlain } = require('./support');

/** A program that prints the message and the place of what each snippet throws. */
function attempts(snippets) {
  const report = "const report = (e) => console.log(e.message, e.stack.split('\\n')[1].replace(/.*?(:\\d+:\\d+)/, '$1'));";
  const lines = snippets.map((code) => `try { await (async () => { ${code} })(); } catch (e) { report(e); }`);
  return `${report}\n(async () => {\n${lines.join('\n')}\n})();`;
}

const PROGRAMS = {
  'error texts and places': attempts([
    'const o = {}; o.missing();', 'const o = { a: () => ({}) }; o.a().b(1);', 'const o = { a: () => ({}) }; o.a().b();',
    'const n = 1; new n;', 'const n = 1; new n(2);', '(await 1).f();', 'missing();', 'return missing();', 'return missing;',
    'const f = () => 1; for (const x of f());', 'const f = () => {}; const { a } = f();', 'const f = () => 1; [...f()];',
    'let none; Math.max(...none);', 'null.x;', 'const o = {}; return o.a.b;', 'early; let early;',
    'const o = {}; o?.a();', 'const o = {}; o.tag`x${1}`;', 'class A extends Object { constructor() { this.x; } } new A();',
    'if (missing(1)) ;', 'throw new Error("mine");',
  ]),

  'texts of errors about iterables': attempts([
    'for (const x of await 1);', 'const [x] = await null;', 'const { x } = await null;', 'const n = 1; for await (const x of n);',
    'const f = async () => 1; for await (const x of f());', 'let none; for await (const x of none);',
    'let none; [...(function* () { yield* none; })()];', 'const o = { f() {} }; for (const x of o\n.f());', 'let none; String(1).concat(...none);',
  ]).replace(/, e\.stack.*\)\);/, ');'),

  'a pattern that fails in a catch': `
    try {
      try {
        throw new Error('x');
      } catch ([code]) {}
    } catch (e) { console.log(e.stack); }`,

  'functions that errors quote': `
    const long = (a, b) => { const sum = a + b; const product = a * b; const difference = a - b; return [sum, product, difference, a / b, a % b]; };
    class Shape { static count = 1; static make() { return new Shape(); } area() { return 0; } }
    const quoted = [long, Shape, Shape.make, Shape.prototype.area, () => 1, () => {}, (a) => (b) => a + b, function* named() { yield 1; }];
    for (const f of [...quoted, quoted[6](1)]) {
      try { structuredClone({ f }); } catch (e) { console.log(e.name, e.message, Object.keys(e), e.stack.split('\\n')[0]); }
      try { Map.prototype.get.call(f); } catch ({ message }) { console.log(message); }
      (async () => Symbol.keyFor(f))().catch((e) => console.log(e.message));
    }
    for (const odd of [null, 1, { get message() { console.log('getter'); } }, new Proxy({}, new Proxy({}, { get: console.log }))]) {
      try { throw odd; } catch (e) { console.log(typeof e); }
    }
    process.on('uncaughtException', (e) => console.log(e.message));
    setImmediate(() => class extends long {});`,

  'names, lengths and text of functions': `
    const a = () => 1, b = function () {}, c = class { m() { return 1 } static s = () => a(); };
    const make = () => () => 1, pick = (x) => { return x || function () {} };
    const o = { f: (x, y = a()) => ({ x }), async *g() { yield await 1 }, get h() { return 1 } };
    function withDefault(f = () => {}, k = class {}) { return [f.name, k.name]; }
    for (const f of [a, b, c, c.s, make, make(), pick(), o.f, o.g, setTimeout, process.emit, Function.prototype.toString]) {
      console.log(f.name, f.length, String(f), Reflect.ownKeys(f));
    }
    console.log(withDefault(), Object.getOwnPropertyDescriptor(Function.prototype, 'toString'));`,

  'declarations that a block would change': `
    function same() { var a = 1; function a() {} return typeof a; }
    function parameter(a) { function a() {} return typeof arguments[0]; }
    function twice() { 'use strict'; function a() { return 1 } function a() { return 2 } return a(); }
    function nested() { function a() { return 1 } { function a() { return 2 } } return a(); }
    function evaluated() { function a() {} eval('var a = 3'); return a; }
    function failing() { var a; function a() {} throw new Error('out'); }
    try { failing(); } catch (e) { console.log(e.message); }
    console.log(same(), parameter(1), twice(), nested(), evaluated());
    var top; function top() {}
    if (top) return;
    console.log('never');`,

  'recursion through defaults, with no statement between the calls': `
    let n = 0; const zero = () => 0, text = { toString: f };
    function f(a = (n++ < 50 ? '' + text : '') + zero()) { return a; }
    console.log(f());`,

  'a promise in a transfer list': `
    const { isMarkedAsUntransferable = Array.isArray } = require('worker_threads'), promise = Promise.resolve();
    try { structuredClone(1, { transfer: [promise] }); } catch (e) { console.log(e.message); }
    console.log(isMarkedAsUntransferable(promise));`,

  'a deleted stackTraceLimit': `
    delete Error.stackTraceLimit;
    require('fs').stat('.', () => console.log('stackTraceLimit' in Error, new Error().stack));`,

  'globals': `console.log(Reflect.ownKeys(globalThis).map(String).sort().join(), RegExp.lastMatch, this);`,

  'stack traces': `
    const show = () => console.log(new Error('here').stack);
    const deep = (n) => n === 0 ? show() : [n].forEach((m) => deep(m - 1));
    show(); deep(1); deep(2); deep(9);
    class A { field = show(); constructor(x = show()) { show(); } }
    new A(); eval('show()'); new Function('f', 'f()')(show);
    function* inner() { show(); } (function* () { yield* inner(); })().next();
    const anonymous = () => [function () { show(); }]; anonymous()[0]();
    new Promise(function () { show(); });
    setTimeout(function () { show(); require('fs').stat('.', () => show()); }, 1);
    process.nextTick(show);
    (async function outer() { await (async function inner() { await null; show(); })(); })();`,

  "the program's own prepareStackTrace": `
    Error.prepareStackTrace = (error, sites) => sites.map((s) =>
      [s.getFunctionName(), s.getLineNumber(), s.getColumnNumber(), s.getEnclosingColumnNumber(), s.getPosition(), s].join());
    const x = 1; function f() { if (x) console.log(new Error().stack); } f();`,

  "assert.ok's message": `
    const assert = require('assert'); const n = 1;
    function check() { const m = 2; try { assert.ok(n === m); } catch (e) { console.log(e.message); } }
    check(); try { assert(Number('0')); } catch (e) { console.log(e.message); }`,

  'an uncaught error': 'function f(n) { if (n) return f(n - 1); const o = {}; o.a.b(); }\nconst x = 5; f(x);',
  'an uncaught throw in a timer': 'setTimeout(() => { try { throw new RangeError("x"); } finally { console.log(1); } });',
  'an unhandled rejection': 'async function f() { await null; throw new Error("x"); } f();',

  'a stack overflow that is caught': `
    function down() { down(); }
    for (let i = 0; i < 3; i++) try { down(); } catch (e) { console.log(e.name, e.message); }`,

  'iterators under yield* and for await': `
    const log = (name, object) => new Proxy(object, { get(t, key) { console.log(name, String(key)); return t[key]; } });
    const source = (key) => log('iterable', { [key]: () => log('iterator', {
      next(...args) { console.log(args.length); return { done: false, value: 1 }; }, return: () => ({ done: true }) }) });
    for (const x of (function* () { yield* source(Symbol.iterator); })()) break;
    (async () => {
      for await (const x of source(Symbol.asyncIterator)) break;
      for await (const x of source(Symbol.iterator)) break;
      for await (const x of (async function* () { yield* source(Symbol.asyncIterator); })()) break;
    })();`,
};

for (const [name, source] of Object.entries(PROGRAMS)) {
  testOnEachNode(name, ({ node }) => assertAsPlain(node, mainOf({ 'program.js': source })));
}

testOnEachNode('patched built-ins see no call of ours', ({ node }) => assertAsPlain(node, mainOf({
  'main.js': `
    const { writeSync } = require('fs');
    require('./first.js');
    const { apply } = Reflect;
    let calls = '';
    function spy(holder, key) {
      const original = holder[key];
      holder[key] = function () { calls += String(key) + ' '; return apply(original, this, arguments); };
    }
    for (const key of ['push', 'map', 'slice', 'join', 'includes', Symbol.iterator]) spy(Array.prototype, key);
    for (const key of ['slice', 'charCodeAt', 'indexOf', 'includes', 'endsWith', 'startsWith']) spy(String.prototype, key);
    spy(Map.prototype, 'get'); spy(WeakMap.prototype, 'get'); spy(Function.prototype, 'call'); spy(JSON, 'stringify');
    spy(Object, 'keys'); spy(RegExp.prototype, 'test');
    globalThis.process = null;
    const values = { list: [1, 'two'], map: new Map(), text: 'some text' };
    function* count() { yield* { [Symbol.iterator]: () => ({ next: () => ({ done: true }) }) }; }
    count().next().done.toString().length;
    new Error().stack + count;
    writeSync(1, require('./other.js')() + ' [' + calls + ']');`,
  'first.js': '',
  'other.js': 'module.exports = () => { let sum = 0; for (let i = 0; i < 5000; i++) sum += i; return sum; };',
})));

testOnEachNode('additions to Object.prototype, and a frozen Error', ({ node }) => assertAsPlain(node, mainOf({
  'main.js': `console.log('start');
    Object.prototype.get = Object.prototype.await = Object.prototype.site = 1;
    Object.freeze(Error);
    console.log(require('./other.js')(), new Error().stack);
    delete Object.prototype.get;`,
  'other.js': 'module.exports = () => { for (const x of [1]) return x; };',
})));

testOnEachNode('util.getCallSites', ({ node }) => assertAsPlain(node, mainOf({
  'p.js': 'const show = () => console.log(require("util").getCallSites().map(({ scriptId, ...site }) => site)); show();',
})), 24);

testOnEachNode('a fatal stack overflow quotes the program', ({ node }) => {
  const { stderr } = trace(mainOf({ 'p.js': 'function down() { down(); }\ndown();' }), ['--node', node]);
  assert.match(stderr, /^\S*p\.js:1\nfunction down\(\) { down\(\); }\n *\^\n\nRangeError: Maximum call stack/);
});

testOnEachNode('stack traces through several files', ({ node }) => assertAsPlain(node, mainOf({
  'main.js': 'const a = 1; require("./b.js"); import("./d.mjs");',
  'b.js': 'const b = 1; console.log(new Error().stack); require("./c.js");',
  'c.js': 'const c = 1; console.log(new Error().stack);',
  'd.mjs': 'const d = 1; console.log(new Error().stack); await 0; throw new Error("last");',
})));

testOnEachNode("Node loads its modules under V8's usual flags, also after many callbacks", ({ node }) => {
  const { stdout } = assertAsPlain(node, mainOf({ 'p.js': `const { cachedDataVersionTag } = require('v8');
    const before = cachedDataVersionTag();
    for (let i = 0; i < 1000; i++) Promise.resolve();
    require('zlib');
    console.log(cachedDataVersionTag() === before);` }));
  assert.strictEqual(stdout, 'true\n');
});

testOnEachNode('workers start during a run of many callbacks', ({ node }) => {
  const { stdout } = assertAsPlain(node, mainOf({ 'p.js': `const { Worker } = require('worker_threads');
    const start = (then) => {
      for (let i = 0; i < 1000; i++) Promise.resolve();
      new Worker('process.exitCode = 3', { eval: true }).on('exit', then);
    };
    start(() => start(console.log));` }));
  assert.strictEqual(stdout, '3\n');
});

testOnEachNode('errors around a getter have their usual text and place', ({ node }) => {
  const uses = [
    'box.none.x', 'box.none()', 'new box.none', '[...box.none]', 'String(...box.none)', 'for (const x of box.none);', 'const [x] = box.none',
    'const { x } = box.none', 'box.none.none.none', 'missing.none', 'box.none`x`', 'class A extends box.none {}', 'box.none.x = 1', 'box.none.x++',
    'box.self.f = () => { throw Error(); }; box.f()', '(box.none).x()', '(0, box.none)()', '[box.none.x] = [1]', 'box?.none.x', 'delete box.none.x',
    '(({ x }) => x)(box.none)', '(box.none || box.none)()', 'late.none; let late',
    'Object(box).none.x', 'box.self.valueOf().none.none', '(Object(box)).none.x', 'new Object(box).none.x', 'String.raw`a`.none.none', 'this.none.none',
  ];
  const cases = uses.map((use) => `try { ${use}; } catch (error) { console.log(error.stack.split('\\n', 2)); }`);
  assertAsPlain(node, mainOf({ 'p.js': `const box = { get none() {}, get self() { return box; } };\n${cases.join('\n')}` }));
});

testOnEachNode('yield* complains of what is not iterable in the usual words', ({ node }) => {
  const operands = ['value', '(value)', 'box.value', 'box["value"]', 'same(value)', 'value || value', 'new Object(value)'];
  const generators = operands.map((operand) => `function* () { yield* ${operand}; }`);
  assertAsPlain(node, mainOf({ 'p.js': `const same = (x) => x;
    for (const value of [undefined, null, 1.5, true, 1n, Symbol(), {}, same]) {
      const box = { value };
      for (const generate of [${generators}]) try { generate().next(); } catch (error) { console.log(error.message); }
    }` }));
});
