'use strict';

const { spawn } = require('child_process');
const { test } = require('node:test');
const { binary, environment, eventually, majorOf, nodes, parseTrace, programFile, trace } = require('../support/loopscope');

/** Defines one test for each Node. `body` gets `run(source, args, options)`, which traces a program. */
function onEachNode(name, body) {
  for (const node of nodes) {
    const run = (source, args = [], options = {}) => trace(programFile(source), ['--node', node, ...args], options);
    test(`${name} (Node ${majorOf(node)})`, () => body(run, node));
  }
}

/** Starts `trace` on a program, and follows it while it runs. */
function follow(source) {
  const child = spawn(binary, ['trace', '--format', 'json', programFile(source)], { env: environment, stdio: ['ignore', 'pipe', 'ignore'] });
  let stdout = '';
  child.stdout.on('data', (chunk) => { stdout += chunk; });
  const ended = new Promise((resolve) => { child.on('close', resolve); });
  return {
    child,
    /** The match of `pattern` in the trace, once it is there. */
    printed: (pattern) => eventually(() => pattern.exec(stdout)),
    finished: () => ended.then(() => parseTrace({ stdout })),
  };
}

const ofKind = (steps, kind) => steps.filter((step) => step.kind === kind);

module.exports = { onEachNode, follow, ofKind };
