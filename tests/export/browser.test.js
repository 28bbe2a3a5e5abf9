// Pages and pictures in a real browser.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { eventually, folderWith, programFile, loopscope, trace } = require('../support/loopscope');
const { Viewer } = require('./viewer');
const { ORDER, exported, rowsOf } = require('./support');

const PHONE = { width: 375, height: 660, phone: true };
const PLAYER = "document.querySelector('.player')";
const SCREEN = "document.querySelector('.player > svg')";

const recording = path.join(folderWith({}), 'order.loop');
loopscope(['record', programFile(ORDER), '-o', recording]);
const { steps } = trace(recording);
const last = steps.at(-1).step;
const page = exported('html', [recording]).file;

const kindOf = ({ kind, timeoutMs }) => (kind === 'pollWait' && timeoutMs !== 0 ? 'sleep' : kind);
const stopsOf = (...kinds) => [...new Set([0, ...steps.filter((each) => kinds.includes(kindOf(each))).map((each) => each.step), last])];

test('in Chromium', async (t) => {
  const browser = new Viewer();
  const step = () => browser.value(`Number(${PLAYER}.dataset.step)`);
  const shown = async () => rowsOf(await browser.value(`${SCREEN}.innerHTML`)).join('\n');

  async function openPage(file, options) {
    await browser.open(file, options);
    await browser.until("document.querySelector('.ready')");
  }

  /** The steps that a key visits until it moves no further. */
  async function walk(key) {
    const visited = [];
    while (visited.at(-1) !== (await step())) {
      visited.push(await step());
      await browser.press(key);
    }
    return visited;
  }

  try {
    await t.test('the keys move forwards and back by their strides, and nothing is fetched', async () => {
      await openPage(page);
      const strides = [
        ['ArrowRight', 'ArrowLeft', stopsOf('start')],
        [']', '[', stopsOf('phase')],
        ['.', ',', [...new Set([0, ...steps.map((each) => each.step)])]],
        ['PageDown', 'PageUp', stopsOf('start', 'output', 'wait', 'enqueue', 'sleep')],
        ['ArrowDown', 'ArrowUp', stopsOf('start', 'output', 'wait', 'enqueue', 'sleep', 'statement')],
      ];
      for (const [forwards, back, stops] of strides) {
        assert.deepStrictEqual(await walk(forwards), stops, forwards);
        assert.deepStrictEqual(await walk(back), stops.reverse(), back);
      }
      assert.deepStrictEqual([await walk('End'), await walk('Home')], [[0, last], [last, 0]]);
      assert.deepStrictEqual(browser.troubles(), []);
    });

    await t.test('each screen of a range is that of its step', async () => {
      await openPage(exported('html', [recording, '--steps', '5-30', '--size', '80x24']).file);
      assert.deepStrictEqual(await walk('End'), [5, 30]);
      for (let i = 0; i < 6; i++) {
        const still = exported('svg', [recording, '--steps', String(await step())]).text;
        assert.strictEqual(await shown(), rowsOf(still).join('\n'));
        await browser.press('ArrowUp');
      }
    });

    await t.test('space plays to the end', async () => {
      await openPage(page);
      for (const key of '+++++ ') await browser.press(key);
      await browser.until(`${PLAYER}.dataset.step === '${last}' && !document.querySelector('.playing')`);
      assert.match(await shown(), /exits with code 0/);
    });

    await t.test('a phone shows every pane, and steps by tap and by swipe', async () => {
      await openPage(page, PHONE);
      assert.match(await shown(), /Console[^]*Call stack[^]*Microtasks[^]*Event loop[^]*Waiting/);
      assert.strictEqual(await browser.value('document.documentElement.scrollWidth'), PHONE.width);
      assert.ok((await browser.value("document.querySelector('.bar').getBoundingClientRect().bottom")) <= PHONE.height);
      const [, second, third] = stopsOf('start');
      const moves = [['[data-key="→"]', 0, second], ['[data-key="←"]', 0, 0], ['.player > svg', -120, second], ['.player > svg', -120, third], ['.player > svg', 120, second]];
      for (const [selector, dx, expected] of moves) {
        await browser.touch(selector, dx);
        await browser.until(`${PLAYER}.dataset.step === '${expected}'`);
      }
    });

    await t.test('a larger window shows more, at the same step', async () => {
      await openPage(page, { width: 400, height: 700 });
      await browser.press('End');
      await browser.resize(1400, 900);
      await browser.until(`${SCREEN}.textContent.includes('Timeline')`);
      assert.strictEqual(await step(), last);
    });

    await t.test('a page and a picture follow the light or dark setting', async () => {
      const picture = exported('svg', [recording, '--steps', '0']).file;
      for (const [dark, ink, paper] of [[false, 'rgb(28, 30, 33)', 'rgb(255, 255, 255)'], [true, 'rgb(230, 230, 230)', 'rgb(21, 23, 26)']]) {
        await openPage(page, { dark });
        assert.deepStrictEqual(await browser.value(`[getComputedStyle(${SCREEN}).color, getComputedStyle(document.body).backgroundColor]`), [ink, paper]);
        await browser.open(picture, { dark });
        assert.deepStrictEqual(await browser.value("['.ink', '.paper'].map((name) => getComputedStyle(document.querySelector(name)).color)"), [ink, paper]);
      }
    });

    await t.test('Chinese takes two columns a character, and lines are drawn', async () => {
      await browser.open(exported('svg', ['-e', "console.log('你好世界abc')", '--steps', 'end', '--lang', 'zh']).file);
      const texts = await browser.value(`[...document.querySelectorAll('text')].map((text) =>
        [text.textContent, text.getStartPositionOfChar(0).x, text.getEndPositionOfChar(text.getNumberOfChars() - 1).x])`);
      const at = texts.findLastIndex(([text]) => text === '你好世界');
      assert.deepStrictEqual([...texts[at].slice(1), texts[at + 1][1]].map((x) => Math.round(x / 10)), [2, 10, 10]);
      assert.doesNotMatch(texts.join(), /[─│╭]/);
    });

    await t.test('an animation plays inside an img', async () => {
      const { file } = exported('svg', [recording]);
      fs.writeFileSync(`${file}.html`, '<img src="out.svg">');
      await browser.open(`${file}.html`, { width: 900, height: 600 });
      assert.strictEqual(await browser.value("document.querySelector('img').naturalWidth"), 816);
      const seen = new Set();
      await eventually(async () => seen.add((await browser.screenshot()).toString('base64')).size === 3, 'three different pictures');
    });

    await t.test("a program's name, text and output stay text", async () => {
      const hostile = '</script></text></svg><img src=x onerror=alert(1)>]]><!--&amp;';
      const name = '<b>"\'&\x1b[2J\uffff.js';
      const file = programFile(`console.log(${JSON.stringify(`${hostile}\x1b[2J\0\u202e\ufffe`)});\n`, name);
      const elements = "[...new Set([...document.querySelectorAll('*')].map((each) => each.localName))].sort()";
      for (const [ending, root] of [['html', SCREEN], ['svg', 'document.documentElement']]) {
        const open = (args) => (ending === 'html' ? openPage : browser.open.bind(browser))(exported(ending, [...args, '--steps', 'end', '--size', '200x24']).file);
        await open([recording]);
        const usual = await browser.value(elements);
        await open([file]);
        assert.deepStrictEqual(await browser.value(elements), usual);
        assert.ok((await browser.value(`${root}.textContent`)).includes(`${hostile}\\x1b[2J\\x00\\u202e\\ufffe`));
        assert.strictEqual(await browser.value('document.title'), 'The event loop of <b>"\'&\\x1b[2J\\uffff.js');
        assert.deepStrictEqual(browser.troubles(), []);
      }
    });

    await t.test('without scripts, a page says what it needs', async () => {
      await browser.open(page, { script: false });
      assert.match(await browser.value('document.body.innerText'), /^To step through the run, open this page in/);
    });
  } finally {
    await browser.close();
  }
});
