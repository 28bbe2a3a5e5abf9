// Installs the build under test.
'use strict';

const assert = require('assert');
const path = require('path');
const { binary, execute, folderWith } = require('../support/loopscope');

const build = path.dirname(binary);

function succeed(command, args, options) {
  const { status, stdout, stderr } = execute(command, args, options);
  assert.strictEqual(status, 0, stdout + stderr);
  return stdout;
}

/** Gives the prefix. An installation writes its manifest into the build folder, so only one runs at a time. */
function install(name) {
  const prefix = path.join(folderWith({}), name);
  succeed('flock', [build, 'cmake', '--install', build, '--prefix', prefix]);
  return prefix;
}

module.exports = { build, succeed, install };
