// What is said about how a run ended, and about errors in the program's text.
'use strict';

const assert = require('assert');
const { test } = require('node:test');
const { execute, folderWith, programFile, loopscope, trace } = require('../support/loopscope');
const { sentences, assertSays } = require('./support');

const timer = 'setTimeout(() => {}, 1);\n';
const limit = ['--max-steps', '30000'];

const endings = [
  [`${timer}(function again() { process.nextTick(again); })();`, limit, 'nextTick at line 2 is starving the loop. The timer from line 1 never ran.'],
  [`${timer}(async () => { for (;;) await 0; })();`, limit, 'Promise jobs from line 2 are starving the loop. The timer from line 1 never ran.'],
  [`${timer}while (true) {}`, ['--timeout', '8'], 'The loop at line 2 had not ended, and was blocking everything else. The timer from line 1 never ran.'],
  ['setInterval(() => {}, 10);', limit, 'The interval from line 1 was still repeating: nothing had cleared it.'],
  ['(function again() { setImmediate(again); })();', limit, '[again] from line 1 was being scheduled again and again.'],
  ["for (;;) console.log('x');", limit, 'The call at line 1 was flooding the console.'],
  ["process.kill(process.pid, 'SIGKILL');", [], 'Node was killed by signal 9 (Killed). The steps up to there are kept.'],
  [`${timer}process.exit(3);`, [], 'process.exit at line 2 ends the process with code 3, without waiting for anything. The timer from line 1 never ran.'],
  [`${timer}throw new Error('x');`, [], 'The uncaught error ends the process with code 1. The timer from line 1 never ran.'],
  ['new Promise(() => {}).then(function later() {});', [], 'never ran: a pending promise keeps nothing alive.'],
  ['setTimeout(() => {}, 1000).unref();', [], "was still waiting, but unref'd, so it kept nothing alive."],
  ['await new Promise(() => {});', ['--input-type', 'module'], 'The top-level await at line 1 never settled, and nothing was left that could settle it, so Node exits with code 13.'],
  ['process.exitCode = 13;', [], 'No work is left, so the process exits with code 13.'],
];

for (const [source, args, wanted] of endings) {
  test(`ending: ${wanted}`, () => {
    const { reason } = trace(programFile(source), args).exit;
    assert.ok(reason.endsWith(wanted), reason);
  });
}

test('many ticks that the script queued are not called starvation', () => {
  const { exit } = trace(programFile('for (let i = 0; i < 3000; i++) process.nextTick(() => i);'), ['--max-steps', '15000']);
  assert.ok(exit.truncated);
  assert.doesNotMatch(exit.reason, /starving/);
});

function complaint(name, source, others = {}) {
  const { status, stderr } = loopscope(['trace', name], { cwd: folderWith({ [name]: source, ...others }) });
  return { status, lines: stderr.trimEnd().split('\n') };
}

test('the caret stands under the fault, after tabs and Chinese', () => {
  assert.deepStrictEqual(complaint('a.js', '1;\n\tlet 名字 = "你好" ) 1;\n'), {
    status: 1,
    lines: ['loopscope: a.js:2', '    2 |     let 名字 = "你好" ) 1;', `      | ${' '.repeat(22)}^`, "SyntaxError: Unexpected token ')'"],
  });
});

test('a long line is cut around the caret', () => {
  const [, code, caret] = complaint('a.js', `x = [${'1,'.repeat(50000)}) ${'2,'.repeat(50000)}];`).lines;
  assert.match(code, /^ {4}1 \| \.\.\.[1,]+\) [2,]+\.\.\.$/);
  assert.ok(code.length <= 80);
  assert.strictEqual(code[caret.indexOf('^')], ')');
});

const causes = [
  ['a.js', 'console.log(“hi”);', /curly quote/],
  ['a.js', 'console.log（1）;', /full-width punctuation \(U\+FF08\)/],
  ['a.js', '11 const a = 1;\n12 console.log(a);\n', /line numbers seem to have been copied/],
  ['a.js', "console.log('a', 'b’);", /curly quote/],
  ['a.js', "console.log('it’s' 1);", /^SyntaxError/],
  ['a.js', '\x1b[36mconsole\x1b[39m.log(1);', /colour codes were copied/],
  ['a.js', '[1;36mconsole[0m.log(1);', /colour codes were copied/],
  ['a.js', 'setTimeout(() =&gt; 1);', /holds HTML/],
  ['a.js', '<script>\n1;\n</script>', /holds HTML/],
  ['a.js', '> console.log(1)', /A prompt/],
  ['a.js', 'f(…rest);', /dash or ellipsis \(U\+2026\)/],
  ['a.js', 'f(2 – 1);', /dash or ellipsis \(U\+2013\)/],
  ['a.js', 'let a\u200b = 1;', /invisible character here \(U\+200B\)/],
  ['a.js', 'function f(a: number) {}', /looks like TypeScript/],
  ['a.js', 'const a: Thing = 1;', /looks like TypeScript/],
  ['a.js', 'interface A { b: string }', /looks like TypeScript/],
  ['a.cjs', "import fs from 'fs';", /need an ES module/],
  ['a.cjs', 'await 1;', /At the top level it needs an ES module/],
  ['a.js', 'f(a, { b: c, d: e,, });', /^SyntaxError/],
  ['a.js', "console.log('“fine”' 1);", /^SyntaxError/],
];

for (const [name, source, lastLine] of causes) {
  test(`cause of the error in ${JSON.stringify(source)}`, () => assert.match(complaint(name, source).lines.at(-1), lastLine));
}

test('a syntax error in another file is reported there, unless the program catches it', () => {
  const broken = { 'b.js': ')' };
  assert.strictEqual(complaint('a.js', "require('./b.js');", broken).lines[0], 'loopscope: b.js:1');
  assert.deepStrictEqual(complaint('a.js', "try { require('./b.js'); } catch { process.exitCode = 2; }", broken), { status: 0, lines: [''] });
});

test("a browser's name is called that, and a misspelling is not", () => {
  assertSays(sentences('document.title;'), ['document is a browser API, which Node does not have.']);
  assertSays(sentences('documnet.title;'), ['is not defined". That ends the process.']);
});

test('a fatal error on a long line has its caret where plain Node puts it', () => {
  const top = (stderr) => stderr.split('\n').slice(0, 3);
  for (const [calls, fault] of [[40, 'null.x;'], [40, "throw new Error('x');"], [300, 'null.x;']]) {
    const file = programFile(`function f() {}\t${'f(1);'.repeat(calls)}${fault}`);
    const written = trace(file).outputs.map((step) => step.text).join('');
    assert.deepStrictEqual(top(written), top(execute('node', [file]).stderr));
  }
});

test("a rejection with no Error is told by its own reason, not by Node's wrapper", () => {
  assertSays(sentences('Promise.reject(404);'), ['A promise was rejected with "404"']);
});
