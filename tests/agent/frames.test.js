// The shadow stack is V8's, also where frames leave and come back.
'use strict';

const assert = require('assert');
const { trace } = require('../support/loopscope');
const { testOnEachNode, mainOf } = require('./support');
const { assertMatchesObserved } = require('./observe');

const PROGRAMS = {
  'chains over several lines': `
    const o = { a() { console.log('a'); return this; }, ['b']: (x) => (console.log('b'), o), catch: () => console.log('c') };
    o
      .a()
      .a(
        o.a(),
        1)
      ['b']
      (2)
      ?.a
      ?.()
      .catch
      ();
    new
      function () { console.log('new'); };
    o.a
      \`x\`;
    o.a(...[
        o.a()]);`,

  'getters over several lines': `
    class Meter { get value() { console.log('get'); return this; } static get #own() { return console.log('own'); }
      static read = () => 1 +
        Meter.#own; }
    const meter = new Meter();
    console.log(typeof
      meter.value,
      typeof meter
        .value
        .value);
    const pair = [String(1),
      meter.value];
    Meter.read();`,

  'defaults, fields and static blocks': `
    const say = (text) => console.log(text);
    function f(a = say('a'),
      { b = say('b') } = {}) {
      say('body');
    }
    f(); class A {
      x = say('x');
      static y = say('y');
      static {
        say('block');
      }
      constructor() {
        say('constructor');
      }
    }
    class B extends A {
      z = say('z');
      constructor() {
        super();
      }
    }
    class C {
      w = say('w');
    }
    new B();
    new C();`,

  'generators entered by next, throw and return': `
    function* inner() {
      try {
        console.log('first');
        yield 1;
        console.log('second');
        yield 2;
      } catch {
        console.log('caught');
        yield 3;
      } finally {
        console.log('finally');
      }
    }
    function* outer() {
      yield* inner();
      console.log('outer');
    }
    for (const x of outer()) {
      if (x) continue;
    }
    for (const x of inner()) {
      break;
    }
    const g = outer();
    g.next();
    g.throw(1);
    g.return();`,

  'async generators and for await': `
    async function* inner() {
      try {
        console.log('first');
        yield 1;
        console.log('second');
        await Promise.reject();
      } catch {
        console.log('caught');
        yield 2;
      } finally {
        console.log('finally');
      }
      return 3;
    }
    async function* outer() {
      console.log(yield* inner());
    }
    (async () => {
      for await (const x of outer()) {
        console.log(x);
      }
      for await (const x of [1, Promise.resolve(2)]) console.log(x);
      for await (const x of [1, 2]) break;
      console.log('end');
    })();
    [1, 2].forEach(async (n) => console.log(await n));
    console.log('main');`,
};

for (const [name, source] of Object.entries(PROGRAMS)) {
  testOnEachNode(name, ({ node }) => assertMatchesObserved(node, mainOf({ 'p.js': source })));
}

testOnEachNode('await using', ({ node }) => assertMatchesObserved(node, mainOf({ 'p.js': `
  const resource = (name) => ({ async [Symbol.asyncDispose]() { await 0; console.log(name); } });
  (async () => {
    for (await using a of [resource('a')]) console.log('loop');
    { await using b = resource('b'); await using c = resource('c'); }
    console.log('after');
    await using d = resource('d');
  })();
  console.log('main');` })), 24);

testOnEachNode('a return is told from a throw', ({ node }) => {
  const { steps } = trace(mainOf({ 'p.js': `
    function returns() { try { throw 1; } catch { return; } }
    function throws() { try { return 1; } finally { throw 1; } }
    function* closed() { try { yield; } finally { 0; } }
    function* thrownInto() { yield; }
    async function rejects() { await Promise.reject(); }
    returns();
    try { throws(); } catch {}
    for (const x of closed()) break;
    const g = thrownInto(); g.next();
    try { g.throw(1); } catch {}
    rejects().catch(Boolean);` }), ['--node', node]);
  const endings = steps.filter(({ kind }) => kind === 'return' || kind === 'throw').map(({ kind, name }) => `${kind} ${name}`);
  assert.deepStrictEqual(endings,
    ['return returns', 'throw throws', 'return closed', 'throw thrownInto', 'return p.js', 'throw rejects']);
});
