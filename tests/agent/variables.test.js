// What each statement shows of the variables around it.
'use strict';

const assert = require('assert');
const { testOnEachNode, mainOf, recordedEvents } = require('./support');

/** Replays a recording, and gives each statement as "line: name=value …". */
function statementsOf(source, node, env) {
  const tables = { string: [{ text: '' }], site: [null], binding: [null], watch: [null] };
  const values = new Map();
  const statements = [];
  for (const event of recordedEvents(mainOf({ 'p.js': source }), node, { env })) {
    if (event.event in tables) tables[event.event].push(event);
    if (event.event === 'integer' || event.event === 'value') {
      const value = event.event === 'value' ? event.text : String(event.value | 0);
      assert.notStrictEqual(value, values.get(event.binding) || '', 'only changes are recorded');
      values.set(event.binding, value);
    }
    if (event.event !== 'statement') continue;
    const site = tables.site[event.site];
    let text = `${source.slice(0, site.anchor).split('\n').length}:`;
    for (let cell = tables.watch[site.watch]; cell; cell = tables.watch[cell.rest]) {
      text += ` ${tables.string[tables.binding[cell.binding].name].text}=${values.get(cell.binding) || ''}`;
    }
    statements.push(text);
  }
  return statements;
}

/** The previews of some expressions. */
function previews(expressions, node, env) {
  const source = `function show(v) { v; }\n${expressions.map((code) => `show(${code}); show(0);`).join('\n')}`;
  const shown = statementsOf(source, node, env).filter((text) => text.startsWith('1:')).map((text) => text.slice('1: v='.length));
  return shown.filter((_, index) => index % 2 === 0);
}

testOnEachNode('var shares one variable between callbacks, and let does not', ({ node }) => {
  const inCallbacks = (keyword) => statementsOf(`for (${keyword} i = 0; i < 2; i++) setImmediate(() =>\ni);`, node).slice(-2);
  assert.deepStrictEqual(inCallbacks('var'), ['2: i=2', '2: i=2']);
  assert.deepStrictEqual(inCallbacks('let'), ['2: i=0', '2: i=1']);
});

testOnEachNode('scopes, shadowing and the temporal dead zone', ({ node }) => {
  const source = `const fs = require('fs'), unused = 0;
    peek(-1);
    let late = 'set';
    { const late = 2;
      late; }
    peek(1);
    function peek(n) { return n > 0 && late; }
    switch (1) { case 0: let skipped = 1; case 1: try { skipped; } catch (e) { e = 0; } }`;
  assert.deepStrictEqual(statementsOf(source, node).slice(0, 10), [
    '1: unused=', '2: unused=0', '7: n=-1 late=', '3: unused=0 late=', '4: unused=0 late=', '5: unused=0 late=2',
    "6: unused=0 late='set'", "7: n=1 late='set'", "8: unused=0 late='set'", "8: unused=0 late='set' skipped=",
  ]);
});

testOnEachNode("a loop's first statement shows what the round before it changed", ({ node }) => {
  const source = 'const box = { n: 0 };\nfor (let i = 0; i < 2; i++) {\n  let step = i + 1;\n  box.n += step;\n}';
  assert.deepStrictEqual(statementsOf(source, node).filter((text) => text.startsWith('3:')), [
    '3: box={n: 0} i=0 step=', '3: box={n: 1} i=1 step=',
  ]);
});

testOnEachNode('of many variables, eight are shown, with those in use among them', ({ node }) => {
  const source = `${[...'abcdefghijkl'].map((name) => `let ${name} = 1;`).join('')}\na = 2;\nb;`;
  assert.strictEqual(statementsOf(source, node).pop(), '3: a=2 b=1 g=1 h=1 i=1 j=1 k=1 l=1');
});

testOnEachNode('previews are short and run no code of the program', ({ node }) => {
  const trap = '() => process.exit(9)';
  const cases = {
    '-0': '-0', '2 ** 31': '2147483648', '10n': '10n', '"it\'s\\n"': "'it\\'s\\n'", 'Symbol("s")': 'Symbol(s)', 'null': 'null',
    '[1, , [2, [3]]]': '[1, <empty>, [2, […]]]', 'new (class A { x = 1 })': 'A {x: 1}', 'Object.create(null)': '{}',
    'new Map([[1, {}]])': 'Map(1) {1 => {}}', 'new Set([1])': 'Set(1) {1}', 'new TypeError("bad")': 'TypeError: bad',
    'Promise.resolve(1)': 'Promise {1}', 'new Date(0)': '1970-01-01T00:00:00.000Z', 'Buffer.alloc(3)': 'Buffer(3)',
    'function f() {}': '[Function: f]',
    'new DOMException("too late", "TimeoutError")': 'TimeoutError: too late', 'Object.create(DOMException.prototype)': 'DOMException',
    [`Object.defineProperty(new DOMException('', 'AbortError'), 'message', { get: ${trap} })`]: 'AbortError',
    '"x".repeat(10000)': `'${'x'.repeat(58)}…`, '"x".repeat(10001)': 'String(10001)', '["x".repeat(1e6)]': '[String(1000000)]',
    'new Set(Array(1000).keys())': 'Set(1000) {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14…', 'new Set(Array(1001).keys())': 'Set(1001) {…}',
    'Array(1e6).fill(7)': `[${'7, '.repeat(19)}7…`,
    [`Object.defineProperty({}, 'a', { get: ${trap}, enumerable: true })`]: '{a: [Getter]}',
    [`new Proxy({}, new Proxy({}, { get: ${trap} }))`]: 'Proxy',
    [`Object.create(new Proxy({}, new Proxy({}, { get: ${trap} })))`]: '{}',
    [`Object.create({ toString: ${trap}, [Symbol.for('nodejs.util.inspect.custom')]: ${trap} })`]: '{}',
  };
  assert.deepStrictEqual(previews(Object.keys(cases), node), Object.values(cases));
});

testOnEachNode('an object of an ordinary class does not pass its look on to a built-in one', ({ node }) => {
  const cases = {
    'Object.create(Map.prototype)': 'Map {}', 'new Map()': 'Map(0) {}',
    'Object.create((global.E = class E extends Error {}).prototype)': 'E {}', 'new E("bad")': 'Error: bad',
    'new (global.A = class A {})': 'A {}', 'Object.assign(new A, { x: NaN })': 'A {x: NaN}',
    'Object.create(Promise.resolve(1))': 'Promise {}',
  };
  assert.deepStrictEqual(previews(Object.keys(cases), node), Object.values(cases));
});

testOnEachNode('a preview follows a change of constructor, a deleted key, and the sign of a zero', ({ node }) => {
  const cases = {
    '(global.Dog = function Dog() {}, Dog.prototype = Object.create(class Animal {}.prototype), new Dog)': 'Animal {}',
    '(Dog.prototype.constructor = Dog, new Dog)': 'Dog {}',
    '(global.big = { ...Array(30).fill(0) })': '{0: 0, 1: 0, 2: 0, 3: 0, 4: 0, 5: 0, 6: 0, 7: 0, 8: 0, 9: 0…',
    '(delete big[1], big)': '{0: 0, 2: 0, 3: 0, 4: 0, 5: 0, 6: 0, 7: 0, 8: 0, 9: 0, 10: …',
  };
  assert.deepStrictEqual(previews(Object.keys(cases), node), Object.values(cases));
  assert.deepStrictEqual(statementsOf('let z = -0;\nz = 0;\nz = -z;\nz;', node).slice(1), ['2: z=-0', '3: z=0', '4: z=-0']);
});

testOnEachNode('a large object shows its first keys while they are deleted one by one', ({ node }) => {
  const table = Object.fromEntries(Array.from({ length: 130 }, (_, i) => [`k${i}`, 1]));
  const changes = [`global.table = ${JSON.stringify(table)}`];
  const shown = () => {
    const whole = `{${Object.keys(table).map((key) => `${key}: 1`).join(', ')}}`;
    return whole.length > 60 ? `${whole.slice(0, 59)}…` : whole;
  };
  const wanted = [shown()];
  for (let i = 0; i < 130; i++) {
    const key = Object.keys(table)[i % 3] || Object.keys(table)[0];
    delete table[key];
    changes.push(`(delete table.${key}, table)`);
    wanted.push(shown());
  }
  assert.deepStrictEqual(previews(changes, node), wanted);
});

testOnEachNode("an array's getter is never run, whatever the array held when it was last shown", ({ node }) => {
  const withGetter = "Object.defineProperty(list, 1, { get: () => process.exit(9) })";
  const cases = [];
  for (const first of ['1', '0.5', 'null']) {
    for (const make of [`[${first}, 2]`, `Object.assign(Array(2), [${first}, 2])`]) {
      cases.push([`global.list = ${make}`, `[${first}, 2]`], [withGetter, `[${first}, [Getter]]`]);
    }
  }
  cases.push(['(Object.defineProperty(Array.prototype, 99, { get: () => process.exit(9) }), Object.freeze([1, , 3]))', '[1, <empty>, 3]']);
  cases.push(['(Object.setPrototypeOf(Array.prototype, new Proxy({}, { get: (_, key) => (key === "1" ? process.exit(9) : undefined) })), [1, , 3])', '[1, <empty>, 3]']);
  assert.deepStrictEqual(previews(cases.map(([code]) => code), node), cases.map(([, text]) => text));
});

testOnEachNode('a preview that follows others is the same as one made afresh', ({ node }) => {
  let seed = 7;
  const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
  const leaves = ['0', '-0', 'NaN', '1.5', '"a"', '"a: "', '", "', '"]"', '1n', 'null', 'Error("a")', 'Error()', '"b".repeat(2000)', '"c".repeat(20000)', 'Math.max'];
  const value = (depth) => pick([
    () => pick(leaves), () => pick(leaves), () => `[${entries(depth)}]`, () => `new Set([${entries(depth)}])`,
    () => `{ ${entries(depth).map((entry) => `${pick(['a', 'b', 'c'])}: ${entry}`)} }`, () => `Promise.resolve(${pick(leaves)})`,
  ])();
  const entries = (depth) => Array.from({ length: depth === 3 ? 0 : pick([0, 1, 1, 2, 3, 9]) }, () => value(depth + 1));
  const values = Array.from({ length: 300 }, () => `[${value(0)}]`);
  const afresh = statementsOf(values.map((code) => `((v) => { v; })(${code});`).join('\n'), node).filter((text) => text.includes(' v='));
  assert.deepStrictEqual(previews(values, node), afresh.map((text) => text.slice(text.indexOf('=') + 1)));
});

testOnEachNode('a text is recorded whole, wherever its last character ends', ({ node }) => {
  const names = Array.from({ length: 600 }, (_, i) => `${'a'.repeat(i * 3)}𐐀`);
  const strings = recordedEvents(mainOf({ 'p.js': `// 𐐀\nprocess.on('exit', () => {\nfor (let i = 0; i < 600; i++) process.emit('a'.repeat(i * 3) + '𐐀'); });` }), node);
  assert.deepStrictEqual(strings.filter(({ event, text }) => event === 'string' && /^a*𐐀?$/u.test(text)).map(({ text }) => text), names);
});

testOnEachNode('a promise is pending only until it settles, whoever settles it', ({ node }) => {
  const makers = [
    'Promise.resolve(1)', 'Promise.reject(1)', '(async () => {})()', 'Promise.all([])', 'import("path")',
    'WebAssembly.compile(new Uint8Array())', 'require("fs").promises.access(".")', 'new Promise(setImmediate)',
  ];
  const source = `(async () => { for (const make of [${makers.map((code) => `() => ${code}`)}]) {
    const p = make(); await p.catch(() => {});
    p; } const q = new Promise(() => {});
    q; })();`;
  const statements = statementsOf(source, node);
  const settled = statements.filter((text) => text.startsWith('3:') && text.includes(' p='));
  assert.deepStrictEqual(settled.map((text) => / p=Promise \{(?!<pending>)/.test(text)), makers.map(() => true));
  assert.match(statements.pop(), / q=Promise \{<pending>\}/);
});

testOnEachNode('a promise is recorded with its value, also the one that an await makes', ({ node }) => {
  const source = `for (const n of [0, -7, 2 ** 31 - 1, -(2 ** 31), 2 ** 31, 4711]) Promise.resolve(n);
    (async () => { await 1; await { then: (resolve) => resolve(2) }; return 3; })();`;
  const outcomes = recordedEvents(mainOf({ 'p.js': source }), node, { env: { PIN: '4711' } }).filter(({ event }) => event === 'outcome');
  assert.deepStrictEqual(outcomes.map(({ text }) => text), ['0', '-7', '2147483647', '-2147483648', '2147483648', '<hidden>', '1', '2', '3']);
});

testOnEachNode('no preview shows a value from the environment', ({ node }) => {
  const env = { TOKEN: 'hunter2-hunter2', PIN: '4711', WORD: 'tiny', RATE: '0.25' };
  const cases = {
    'process.env': 'process.env', 'process.env.TOKEN': '<hidden>', '+process.env.PIN': '<hidden>', '[process.env.WORD]': '[<hidden>]',
    '"x".repeat(48) + process.env.TOKEN': `'${'x'.repeat(48)}<hidden>'`, '{ [process.env.TOKEN]: 1 }': '{<hidden>: 1}',
    'new Error(`bad ${process.env.TOKEN}`)': 'Error: bad <hidden>', 'Object(process.env.TOKEN)': '[String]', '"a tiny bit"': "'a tiny bit'",
    '[+process.env.RATE]': '[<hidden>]', 'new (Object.defineProperty(class {}, "name", { value: process.env.WORD }))': '<hidden> {}',
  };
  assert.deepStrictEqual(previews(Object.keys(cases), node, env), Object.values(cases));
  assert.deepStrictEqual(previews(['12345678.5'], node, { ACCOUNT: '12345678' }), ['<hidden>.5']);
});
