// Exports a program, and reads what the files show.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const zlib = require('zlib');
const { folderWith, loopscope } = require('../support/loopscope');

const ORDER = `setTimeout(function late() {
  console.log('timer');
}, 50);
setImmediate(() => console.log('immediate'));
Promise.resolve().then(() => console.log('promise'));
process.nextTick(() => console.log('tick'));
console.log('script');
`;

/** Runs `loopscope export ARGS`, and gives the file's path and text. */
function exported(ending, args, options) {
  const file = path.join(folderWith({}), `out.${ending}`);
  const { status, stderr } = loopscope(['export', '-o', file, ...args], options);
  assert.strictEqual(status, 0, stderr);
  return { file, text: fs.readFileSync(file, 'utf8') };
}

/** The file with its packed screens in the open. */
function unpacked(text) {
  return text.replace(/(?<=data-rows="\d+">)[^<]+/g, (packed) => zlib.inflateSync(Buffer.from(packed, 'base64')).toString());
}

function unescaped(text) {
  const named = { lt: '<', gt: '>', amp: '&', quot: '"', apos: "'" };
  return text.replace(/&(\w+);/g, (_, name) => named[name]);
}

/** All that a reader of the file can get at, without tags, escapes or spaces. */
function squeezed(text) {
  return unescaped(unpacked(text).replace(/<\/?(text|g|path|rect)\b[^>]*>/g, '')).replace(/[\s\\]/g, '');
}

/** The rows of one screen, with the text in its columns and blanks for what is drawn. */
function rowsOf(svg) {
  return svg.split(/<g [^>]*transform[^>]*>/).slice(1).map((row) => {
    const cells = [];
    for (const [, x, how, escaped] of row.matchAll(/<text x="(\d+)" (text-anchor|textLength)[^>]*>([^<]*)/g)) {
      const letters = [...unescaped(escaped)].flatMap((letter) => (letter >= '\u2e80' ? [letter, ''] : [letter]));
      const start = how === 'textLength' ? Math.floor(x / 10) : x / 10 - letters.length / 2;
      letters.forEach((letter, i) => (cells[start + i] = letter));
    }
    return Array.from(cells, (cell) => cell ?? ' ').join('');
  });
}

module.exports = { ORDER, exported, unpacked, squeezed, rowsOf };
