// The installed man page, and completion in real shells.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { execute, folderWith, loopscope } = require('../support/loopscope');
const { inTerminal } = require('../support/terminal');
const { install } = require('./support');

const share = path.join(install('prefix'), 'share');

for (const [language, folder] of [['en', 'man1'], ['zh', 'zh_CN/man1']]) {
  test(`the man page has all of the help and the keys, in ${language}`, () => {
    const page = path.join(share, 'man', folder, 'loopscope.1');
    const { stdout, stderr } = execute('groff', ['-k', '-man', '-Tutf8', '-P-cbou', '-rLL=500n', '-ww', page]);
    assert.strictEqual(stderr, '');
    const rows = loopscope(['--help', '--lang', language]).stdout.split('\n').filter((line) => line.startsWith('  '));
    const keys = JSON.parse(fs.readFileSync(path.join(share, `../lib/loopscope/assets/messages/${language}/keys.json`), 'utf8'));
    const plain = (text) => text.replace(/\s/g, '').replace(/’/g, "'");
    const wanted = [...rows, `Right Left ${keys.callback}`, `q ${keys.quit}`];
    assert.ok(rows.length > 20);
    assert.deepStrictEqual(wanted.filter((row) => !plain(stdout).includes(plain(row))), []);
  });
}

const shells = {
  bash: [['sh', '-c', 'exec bash --norc 2>&1'], `. ${share}/bash-completion/completions/loopscope; PS1='ready> '`],
  zsh: [['zsh', '-f'], `fpath+=${share}/zsh/site-functions; autoload compinit; compinit -uD; PS1='ready> '`],
};
const completions = [
  ['exp', 'export'],
  ['--lang zh doc', '--lang zh doctor'],
  ['puz', 'puzzle\\ one.js'],
  ['trace --form', 'trace --format'],
  ['trace --format j', 'trace --format json'],
  ['trace --format=j', 'trace --format=json'],
  ['--lang=zh export --siz', '--lang=zh export --size'],
  ['export -o puz', 'export -o puzzle\\ one.js'],
  ['doctor --no', 'doctor --node'],
];

for (const [name, [command, setup]] of Object.entries(shells)) {
  test(`${name} completes commands, their own options, choices and files`, () => {
    inTerminal({ command, cols: 200, cwd: folderWith({ 'puzzle one.js': '' }), env: { HISTFILE: '/dev/null' } }, (terminal) => {
      terminal.type(setup).press('Enter').sees(/^ready>$/m);
      for (const [typed, completed] of completions) {
        terminal.press('C-u').type(`loopscope ${typed}`).press('Tab').type('#').sees(`ready> loopscope ${completed} #`);
      }
      terminal.press('C-u').type('exit').press('Enter').status();
    });
  });
}
