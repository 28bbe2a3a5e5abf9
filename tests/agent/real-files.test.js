// Rewriting real code, Node's own, leaves it compiling, on its lines, and whole.
'use strict';

const assert = require('assert');
const path = require('path');
const { test } = require('node:test');
const { compileFunction } = require('vm');
const { root } = require('../support/loopscope');

// Outside ctest, acorn is found in the build folder.
process.env.NODE_PATH = process.env.NODE_PATH || path.join(root, 'build', 'npm', 'node_modules');
require('module')._initPaths();
const { originalOffset, strip } = require('../../src/agent/insertions');
const { rewrite } = require('../../src/agent/rewriter');

test("Node's library still compiles, and strips back to its text", () => {
  const sources = Object.entries(process.binding('natives')).filter(([id, text]) => typeof text === 'string' && !/deps|^config/.test(id));
  assert.ok(sources.length > 200);
  for (const [id, source] of sources) {
    const { rewritten } = rewrite(source, false, { site: 1, binding: 1, watch: 1 });
    compileFunction(rewritten.code, [], { filename: id });
    assert.strictEqual(strip(rewritten.code), source, id);
    assert.strictEqual(rewritten.code.split('\n').length, source.split('\n').length, id);
    assert.strictEqual(originalOffset(rewritten, rewritten.code.length), source.length, id);
  }
});
