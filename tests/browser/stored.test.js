// The stored runs of the browser's puzzles are those of today's programs, and need no browser.
'use strict';

const assert = require('assert');
const fs = require('fs');
const test = require('node:test');
const { shelf } = require('../quiz/support');
const { loopscope } = require('../support/loopscope');

const puzzles = shelf('puzzles').filter(({ topic }) => topic === 'browser');

test('there are fifteen or more', () => assert.ok(puzzles.length >= 15));

for (const { id, file } of puzzles) {
  test(id, () => {
    const { stdout } = loopscope(['quiz', '--puzzle', id], { input: '', env: { PATH: '' } });
    const shown = [...stdout.matchAll(/^ +\d+(?: {2}(.*))?$/gm)].map((match) => `${match[1] || ''}\n`).join('');
    assert.strictEqual(shown, fs.readFileSync(file.replace(/\.loop$/, '.js'), 'utf8'), 'run scripts/record-lessons');
  });
}
