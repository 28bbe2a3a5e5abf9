// An export holds no environment and no home path.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { folderWith } = require('../support/loopscope');
const { exported, squeezed } = require('./support');

// Each is one syllable over and over, so that any piece of it can be recognised.
const home = path.join(folderWith({}), 'qzh'.repeat(30));
const env = { HOME: home, TOKEN: 'qzt'.repeat(30), KEY: `${'qzk'.repeat(4)}\n"${'qzk'.repeat(4)}`, PIN: 'qzp1', TOOLS: `${home}/bin:/qzb`, MODE: 'production' };
fs.mkdirSync(home);

const programs = {
  'variables and promises': 'const { TOKEN, HOME, KEY } = process.env;\nconst all = [1, `${TOKEN}!`, `${"x".repeat(40)}${HOME}`];\nPromise.resolve(TOKEN).then(() => all + HOME + KEY);',
  'printed values': 'const { TOKEN, KEY, PIN, TOOLS } = process.env;\nconsole.log({ TOKEN, KEY, PIN, TOOLS });\nconsole.error(JSON.stringify({ KEY, PIN }), KEY);',
  'values written in pieces': 'for (let i = 0; i < 300; i += 40) process.stdout.write((process.env.TOKEN + process.env.HOME).slice(i, i + 40));',
  'paths that wrap': `console.log('x'.repeat(20), __filename);\nsetTimeout(() => '${home}/notes.txt');`,
  'an error and its stack': 'throw new Error(`bad ${process.env.TOKEN} in ${__dirname}`);',
};

for (const [name, source] of Object.entries(programs)) {
  for (const ending of ['html', 'svg', 'md']) {
    test(`.${ending} leaks nothing through ${name}`, () => {
      const file = path.join(home, 'program.js');
      fs.writeFileSync(file, `${source}\n`);
      const shown = squeezed(exported(ending, [file], { env }).text);
      assert.ok(shown.includes('program.js'));
      assert.deepStrictEqual(shown.match(/.{0,30}qz[htkpb].{0,30}/), null);
    });
  }
}

test('what is hidden is marked, and the words of the program stay', () => {
  const { text } = exported('md', ['-e', "console.log('production', 1 < 2, process.env.TOKEN, process.env.HOME + '/a')"], { env: { ...env, CI: 'true' } });
  assert.ok(text.includes('| production true \\<hidden\\> \\~/a |'), text);
});
