// Each way in which Node loads a file gives it frames, and changes nothing else.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { folderWith, loopscope, parseTrace, trace } = require('../support/loopscope');
const { testOnEachNode, mainOf, assertAsPlain, placesOf, recordedEvents } = require('./support');

const ORDER = `
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('tick'));`;
const MODULE = `import { tag } from './tag.mjs'; console.log(tag, import.meta.url.split('/').pop());${ORDER}`;
const TAG = { 'tag.mjs': 'export const tag = "tag";' };

function stacks(traced) {
  return traced.outputs.map((output) => placesOf(output).join(' '));
}

testOnEachNode('CommonJS files have frames, and packages do not', ({ node }) => {
  const traced = assertAsPlain(node, mainOf({
    'main.js': 'const a = require("./lib/a");\nrequire("pkg")(a);\ntry { require("./bad"); } catch { console.log("caught"); }',
    'lib/a.js': 'console.log("a");\nmodule.exports = () => console.log("called");\nreturn;',
    'bad.js': 'throw new Error();',
    'node_modules/pkg/index.js': 'module.exports = (f) => { console.log("pkg"); f(); };',
  }));
  assert.deepStrictEqual(stacks(traced), ['lib/a.js:1 main.js:1', 'main.js:2', 'lib/a.js:2 main.js:2', 'main.js:3']);
});

testOnEachNode('ES modules, cycles, top-level await and imported CommonJS', ({ node }) => {
  const traced = assertAsPlain(node, mainOf({
    'main.mjs': 'import { named } from "./c.cjs";\nimport "./a.mjs";\nlet late = 1;\n' +
      'export function early() { console.log("early"); return () => late; }\nawait null;\nconsole.log(named);',
    'a.mjs': 'import { early } from "./main.mjs";\nearly();',
    'c.cjs': 'console.log("c");\nexports.named = "named";',
  }));
  assert.deepStrictEqual(stacks(traced), ['c.cjs:1', 'main.mjs:4 a.mjs:2', 'main.mjs:6']);
});

testOnEachNode('a module that throws leaves no frame behind', ({ node }) => {
  const traced = assertAsPlain(node, mainOf({
    'main.js': 'import("./bad.mjs").catch(() => console.log("caught"));',
    'bad.mjs': 'throw new Error();',
  }));
  assert.deepStrictEqual(stacks(traced), ['main.js:1']);
});

testOnEachNode('require of an ES module, and syntax detection', ({ node }) => {
  const required = assertAsPlain(node, mainOf({
    'main.js': 'require("./a.mjs");\nrequire("./b.js");',
    'a.mjs': 'import "./c.mjs";\nconsole.log("a");',
    'b.js': 'export {};\nconsole.log("b");',
    'c.mjs': 'console.log("c");',
  }));
  assert.deepStrictEqual(stacks(required), ['c.mjs:1 main.js:1', 'a.mjs:2 main.js:1', 'b.js:2 main.js:2']);
  assert.deepStrictEqual(stacks(assertAsPlain(node, mainOf({ 'main.js': MODULE, ...TAG }))), ['main.js:1', 'main.js:2', 'main.js:3']);
}, 20);

testOnEachNode('a worker runs as written', ({ node }) => assertAsPlain(node, mainOf({
  'main.js': 'const { Worker, isMainThread } = require("worker_threads");\n' +
    'if (isMainThread) new Worker(__filename); else console.log(String(() => 1));',
})));

testOnEachNode('TypeScript keeps its lines and its text', ({ node }) => {
  const files = {
    'main.ts': 'import { f } from "./a.mts";\nimport c from "./c.cts";\nconst n: number = 1;\nf<number>(n);\nc();',
    'a.mts': 'export function f<T>(x: T): void {\n  console.log(x);\n}',
    'c.cts': 'const g = require("./d.ts") as () => void;\nmodule.exports = (): void => g();',
    'd.ts': 'type T = string;\nmodule.exports = () => console.log("d" as T);',
  };
  const main = mainOf(files);
  assert.deepStrictEqual(stacks(assertAsPlain(node, main)), ['a.mts:2 main.ts:4', 'd.ts:2 c.cts:2 main.ts:5']);
  const sources = recordedEvents(main, node).filter(({ event }) => event === 'file').map(({ text }) => text);
  assert.deepStrictEqual(sources.sort(), Object.values(files).sort());
}, 22);

testOnEachNode('TypeScript on an older Node names the one that is needed', ({ node, major }) => {
  const result = loopscope(['trace', mainOf({ 'main.ts': 'const n: number = 1;' }), '--node', node]);
  assert.strictEqual(/22\.18/.test(result.stdout + result.stderr), major < 22);
});

testOnEachNode('a main program with any name runs like its twin', ({ node, major }) => {
  const moduleTwin = major < 22 ? 'twin.mjs' : 'twin.js'; // where it can, Node goes by the syntax
  const moments = ({ outputs }) => outputs.map(({ text, phase, microtask }) => [text.split(' ')[0].trim(), phase, microtask]);
  for (const [twin, source] of [['twin.js', `console.log(require.main === module);${ORDER}`], [moduleTwin, MODULE]]) {
    const folder = folderWith({ [twin]: source, 'a.txt': source, 'a.md': `\`\`\`js\n${source}\n\`\`\`\n`, ...TAG });
    const run = (args, input) => parseTrace(loopscope(['trace', '--format', 'json', '--node', node, ...args], { cwd: folder, input }));
    const expected = moments(run([twin]));
    for (const args of [['a.txt'], ['a.md'], ['-'], ['-e', source]]) {
      const traced = run(args, source);
      assert.deepStrictEqual(moments(traced), expected, args[0]);
      assert.strictEqual(traced.outputs[0].stack.length, 1);
    }
    assert.deepStrictEqual(fs.readdirSync(folder).sort(), ['a.md', 'a.txt', 'tag.mjs', twin]);
  }
});

testOnEachNode('--input-type decides how the main program runs', ({ node }) => {
  const folder = folderWith({ 'a.js': 'console.log(typeof require)', 'a.mjs': 'console.log(typeof require)' });
  for (const name of ['a.js', 'a.mjs']) {
    for (const [type, printed] of [['commonjs', 'function\n'], ['module', 'undefined\n']]) {
      assert.strictEqual(trace(path.join(folder, name), ['--node', node, '--input-type', type]).stdout, printed);
    }
  }
});

testOnEachNode('a syntax error is reported with its place', ({ node }) => {
  for (const [name, source] of [['a.js', 'let a;\nlet b = ;'], ['a.mjs', 'export {};\nlet b = ;'], ['a.txt', 'export {};\nlet b = ;']]) {
    const { stderr } = loopscope(['trace', mainOf({ [name]: source }), '--node', node]);
    assert.match(stderr, /:2\n.*\| let b = ;\n.*\| {9}\^\nSyntaxError: Unexpected token ';'/, name);
  }
});

testOnEachNode('a file with no statement runs', ({ node }) => assertAsPlain(node, mainOf({ 'a.js': '#!/bin/node\n// nothing' })));
