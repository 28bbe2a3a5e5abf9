// An installed loopscope, and its Debian package.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { root, execute, folderWith } = require('../support/loopscope');
const { build, succeed, install } = require('./support');

/** Runs what needs the agent, the probe and the assets, and checks that it found them under `prefix`. */
function assertWorks(command, prefix) {
  const cwd = folderWith({});
  assert.ok(succeed(command, ['doctor'], { cwd }).includes(`files in ${fs.realpathSync(prefix)}/lib/loopscope\n`));
  succeed(command, ['export', '-e', 'setImmediate(() => {})', '-o', 'a.html', '--lang', 'zh'], { cwd });
  assert.match(fs.readFileSync(path.join(cwd, 'a.html'), 'utf8'), /事件循环/);
  assert.strictEqual(succeed('find', [prefix, '-lname', '/*']), '', 'no link leads out of the prefix');
}

test('a prefix with a space works when moved, through a link, and beside a stranger called data', () => {
  const first = install('my tools');
  const prefix = path.join(path.dirname(first), 'moved $here 目录');
  fs.renameSync(first, prefix);
  fs.mkdirSync(path.join(prefix, 'bin', 'data', 'assets'), { recursive: true });
  const link = path.join(folderWith({}), 'loopscope');
  fs.symlinkSync(path.join(prefix, 'bin', 'loopscope'), link);
  assertWorks(link, prefix);
  for (const folder of ['assets', 'lessons']) succeed('diff', ['-r', path.join(root, folder), path.join(prefix, 'lib', 'loopscope', folder)]);

  fs.rmSync(path.join(prefix, 'lib', 'loopscope', 'runtime', 'agent.js'));
  const { status, stdout } = execute(link, ['doctor']);
  assert.match(stdout, /^FAULT .*agent\.js is missing\. Install/);
  assert.strictEqual(status, 1);
});

test('the Debian package names what it needs, and works', { skip: !fs.existsSync('/etc/debian_version') }, () => {
  const folder = folderWith({});
  succeed('flock', [build, 'cpack', '--config', path.join(build, 'CPackConfig.cmake'), '-B', folder]);
  const deb = path.join(folder, fs.readdirSync(folder).find((name) => /^loopscope_.*\.deb$/.test(name)));
  const needs = succeed('dpkg-deb', ['--field', deb, 'Depends']);
  for (const name of ['nodejs (>= 18)', 'libglib2.0-0', 'libjansson4', 'libuv1', 'libncursesw6', 'zlib1g']) assert.ok(needs.includes(name), needs);
  succeed('dpkg-deb', ['--extract', deb, path.join(folder, 'root')]);
  const prefix = path.join(folder, 'root', 'usr');
  assertWorks(path.join(prefix, 'bin', 'loopscope'), prefix);
  assert.match(fs.readFileSync(path.join(prefix, 'share/zsh/vendor-completions/_loopscope'), 'utf8'), /^#compdef/);
});
