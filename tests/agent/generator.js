// Makes random programs whose order of output does not depend on timing.
'use strict';

/** Every timer is set by this, one at a time and once all else is done, so none can race. */
const PRELUDE = `const later = [];
process.on('beforeExit', () => {
  if (later.length > 0) setTimeout(later.shift(), 1);
});
process.on('unhandledRejection', (reason) => console.log('unhandled', reason));
process.on('uncaughtException', (error) => console.log('uncaught', error));
`;

class Generator {
  constructor(seed) {
    this.state = Math.imul(seed, 0x9e3779b1) | 1;
    this.labels = 0;
    this.budget = 45;
  }

  below(limit) {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 8) % limit;
  }

  /** Calls one of the makers. */
  pick(makers) {
    return makers[this.below(makers.length)]();
  }

  /** Nothing or a line break, where either will do. */
  gap() {
    return this.pick([() => '', () => '', () => '\n', () => ' /* ( */ ', () => ' // )\n']);
  }

  log(value = '') {
    return `console${this.gap()}.log('${++this.labels}', ${value})`;
  }

  /** `where` says what the enclosing function allows: { async, generator }. */
  block(where) {
    const statements = Array.from({ length: 1 + this.below(3) }, () => this.statement(where));
    return `{\n${statements.join('\n')}\n}`;
  }

  callback() {
    return this.pick([
      () => `() => ${this.block({})}`,
      () => `function () ${this.block({})}`,
      () => `async () => ${this.block({ async: true })}`,
      () => `() =>${this.gap()} ${this.log()}`,
      () => `() => (${this.value({})})`,
    ]);
  }

  promise() {
    if (this.budget-- <= 0) return 'Promise.resolve(0)';
    return this.pick([
      () => `Promise.resolve(${this.value({})})`,
      () => `Promise.reject(${++this.labels})`,
      () => `new Promise((resolve) => ${this.pick([() => 'setImmediate', () => 'process.nextTick', () => 'later.push'])}(resolve))`,
      () => `new Promise((resolve) => resolve(${this.value({})}))`,
      () => `(async () => ${this.block({ async: true })})()`,
      () => `${this.promise()}${this.gap()}.then(${this.callback()})`,
      () => `${this.promise()}${this.gap()}.then(${this.callback()}, ${this.callback()})`,
      () => `${this.promise()}${this.gap()}.catch(${this.callback()})`,
      () => `${this.promise()}${this.gap()}.finally(${this.callback()})`,
      () => `Promise.${['all', 'race', 'allSettled'][this.below(3)]}([${this.promise()},${this.gap()}${this.promise()}])`,
    ]);
  }

  value(where) {
    return this.pick([
      () => String(this.below(9)),
      () => this.promise(),
      () => `{ then(resolve) { ${this.log()}; resolve(1); } }`,
      () => (where.async ? `await (${this.value(where)})` : 'null'),
    ]);
  }

  iterable(async) {
    if (this.below(4) === 0) return '[1, 2]';
    return `(${async ? 'async ' : ''}function* () ${this.block({ async, generator: true })})()`;
  }

  scheduling() {
    return this.pick([
      () => `process.nextTick(${this.callback()});`,
      () => `queueMicrotask(${this.callback()});`,
      () => `setImmediate(${this.gap()}${this.callback()});`,
      () => `clearImmediate(setImmediate(${this.callback()}));`,
      () => `later.push(${this.callback()});`,
      () => `void ${this.promise()}\n;`,
    ]);
  }

  control(where) {
    const label = `l${++this.labels}`;
    return this.pick([
      () => `try ${this.block(where)} catch (e) { ${this.log('e')} }`,
      () => `try ${this.block(where)} finally ${this.block(where)}`,
      () => `if (${this.below(2)}) ${this.log()}\nelse ${this.statement(where)}`,
      () => `${label}: for (let i = 0; i < 2; i++) { if (i) continue ${label}; ${this.statement(where)} }`,
      () => `do ${this.block(where)} while (0)`,
      () => `switch (${this.below(2)}) { case 0: ${this.log()}\ndefault: ${this.statement(where)} }`,
      () => `for (const x of ${this.iterable(false)}) { ${this.log()}; ${this.below(2) ? 'break' : ''} }`,
      () => `[1].forEach(${this.callback()});`,
      () => `(function (a = ${this.log()}) { var f; function f() {} ${this.statement({})} })();`,
      () => `new class { f = ${this.log()}; constructor() ${this.block({})} };`,
      () => `const o = { get p() ${this.block({})} };\no.p;`,
      () => (this.below(3) ? `${this.log()};` : `throw ${++this.labels};`),
      () => (this.below(3) || where.top ? `${this.log()};` : `return (${this.value(where)});`),
    ]);
  }

  suspension(where) {
    const makers = [() => this.scheduling()];
    if (where.async) {
      makers.push(
        () => `await (${this.value(where)}); ${this.log()};`,
        () => `${this.log(`typeof await (${this.value(where)})`)};`,
        () => `for await (const x of ${this.iterable(this.below(2) === 0)}) { ${this.log()}; ${this.below(2) ? 'break' : ''} }`);
    }
    if (where.generator) {
      makers.push(() => `yield (${this.value(where)}); ${this.log()};`, () => 'yield;', () => `yield* ${this.iterable(where.async)};`);
    }
    return this.pick(makers);
  }

  statement(where) {
    if (this.budget-- <= 0) return `${this.log()};`;
    const text = this.pick([() => this.scheduling(), () => this.control(where), () => this.suspension(where), () => this.suspension(where)]);
    return `{ ${text} }`;
  }
}

function generate(seed) {
  const generator = new Generator(seed);
  let source = `${PRELUDE}${generator.log()};\n`;
  while (generator.budget > 0) source += `try ${generator.block({ top: true })} catch {}\n`;
  return source;
}

module.exports = { generate };
