// Lessons as pages, in a real browser.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { root, folderWith, loopscope } = require('../support/loopscope');
const { Viewer } = require('./viewer');
const { exported, rowsOf, squeezed } = require('./support');

const HOSTILE = '</script><img src=x onerror=alert(1)>';
const fence = (info, text) => `\`\`\`${info}\n${text}\n\`\`\`\n`;
const RACE = "setTimeout(() => console.log('timer'));\nsetImmediate(() => console.log('immediate'));";

const folder = folderWith({
  'a "first" <b>.md': `# Title ${HOSTILE}
## Idea
**Bold** and \`${HOSTILE}\`. ${HOSTILE}

| a | b |
|---|---|
| | 2 |

## Predict
${fence('js', `${RACE} // ${HOSTILE}`)}${fence('output', 'timer\nimmediate\ndecoy @ never')}${fence('output', 'immediate\ntimer')}
## Walk
- \`wait 1\` First note.
- \`output immediate\` Second ${HOSTILE}
## Task
Do it.
${fence('js', "console.log('a');")}${fence('output', 'a @ check')}
- A hint.
${fence('js solution', "setImmediate(() => console.log('a'));")}
> The takeaway.
`,
  'b.md': `# Second
## Predict where
${fence('js', "let left = 400;\nprocess.nextTick(function again() {\n  if (left-- > 0) process.nextTick(again);\n});\nsetImmediate(() => console.log('done'));")}${fence('output', 'done @ check')}
## Walk
- \`output done\` At last.
`,
});

test('a lesson that does not fit its run is refused, with its line', () => {
  const cwd = folderWith({ 'a.md': `# A\n## Walk\n${fence('js', '1;')}- \`output absent\` Never.\n` });
  const { status, stderr } = loopscope(['export', '--lesson', 'a.md', '-o', 'a.html'], { cwd });
  assert.match(stderr, /a\.md:6: `output absent` never happens/);
  assert.deepStrictEqual([status, fs.readdirSync(cwd)], [1, ['a.md']]);
});

test('in Chromium', async (t) => {
  const { file } = exported('html', ['--lesson', folder]);
  const browser = new Viewer();
  const visible = () => browser.value('document.body.innerText');
  const shown = async () => rowsOf(await browser.value("document.querySelector(':target svg').innerHTML")).join('\n');
  const click = (...labels) =>
    browser.value(`for (const label of ${JSON.stringify(labels)}) {
      [...document.querySelectorAll('a, button, summary, li')].find((each) => each.checkVisibility() && each.textContent.startsWith(label)).click();
    }`);

  async function openLesson(title) {
    await browser.open(file, { width: 375, height: 660, phone: true });
    await click(title);
    await browser.until("document.querySelector(':target .ready')");
  }

  try {
    await t.test('the contents lead to one lesson, whose words stay text and whose answers are closed', async () => {
      await openLesson('1. Title');
      const text = await visible();
      assert.strictEqual(text.split(HOSTILE).length - 1, 5, text);
      assert.doesNotMatch(text, /Observed|A hint|takeaway|At last|In which phase/);
      assert.deepStrictEqual(await browser.value("[...document.querySelectorAll('strong, td, img, b')].map((each) => each.textContent.trim())"), ['Bold', '', '2']);
      assert.strictEqual(await browser.value('document.documentElement.scrollWidth'), 375);
      await click('Hint 1', 'One solution');
      assert.match(await visible(), /A hint\.[^]*setImmediate[^]*The takeaway\./);
      assert.deepStrictEqual(browser.troubles(), []);
    });

    await t.test('a prediction takes either order of a race, and no decoy', async () => {
      await openLesson('1. Title');
      const tries = [[['timer', 'immediate', 'decoy'], /Not quite/], [['timer'], /Not quite/], [['timer', 'immediate'], /Right[^]*Observed/], [['immediate', 'timer'], /Right/]];
      for (const [picks, verdict] of tries) {
        await click(...picks, 'Check');
        assert.match(await visible(), verdict);
        await click(...picks);
        assert.doesNotMatch(await visible(), /Not quite|Right/);
      }
    });

    await t.test('a prediction of a phase takes one', async () => {
      await openLesson('2. Second');
      await click('the poll phase', 'Check');
      assert.match(await visible(), /Not quite/);
      await click('the check phase', 'Check');
      assert.match(await visible(), /Right/);
    });

    await t.test('a walk goes from note to note', async () => {
      await openLesson('1. Title');
      await browser.value("document.querySelector(':target .player').focus()");
      for (const [key, words] of [['Enter', '1/2 First note.'], ['Enter', '2/2 Second </script>'], ['Backspace', '1/2 First note.']]) {
        await browser.press(key);
        assert.ok((await shown()).includes(words), await shown());
      }
      await click('All notes', 'Second <');
      assert.match(await shown(), /Console\n(.*timer.*\n)?.*immediate[^]*2\/2/);
    });

    await t.test('a long walk keeps the steps around its notes', async () => {
      await openLesson('2. Second');
      assert.match(await visible(), /only the steps around each note/);
      assert.ok((await browser.value("Number(document.querySelector(':target input').max)")) <= 102);
      await click('next note');
      assert.match(await shown(), /done[^]*1\/1 At last/);
    });

    await t.test('without scripts, a walk shows its program', async () => {
      await browser.open(file, { script: false, hash: '#b' });
      assert.match(await visible(), /Watch it run\s+let left = 400/);
    });
  } finally {
    await browser.close();
  }
});

test('the whole course exports, in Chinese, without a path of this machine', () => {
  const { text } = exported('html', ['--lesson', 'all', '--lang', 'zh']);
  const ids = JSON.parse(fs.readFileSync(path.join(root, 'lessons', 'course.json'), 'utf8')).chapters.flatMap((chapter) => chapter.lessons);
  assert.deepStrictEqual([...text.matchAll(/<article id="([^"]+)">/g)].map((match) => match[1]), ids);
  assert.match(text, /<html lang="zh">[^]*<h2>预测<\/h2>/);
  assert.ok(text.length < 2e6, `${text.length} bytes`);
  assert.ok(!squeezed(text).includes(`${root}/`));
});
