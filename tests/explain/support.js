// Reads what loopscope says about the sample programs.
'use strict';

const assert = require('assert');
const path = require('path');
const { programFile, loopscope } = require('../support/loopscope');

/** A sample of this folder by its file name, or else the source of a program. */
function fileOf(program) {
  return /^[\w-]+\.m?js$/.test(program) ? path.join(__dirname, 'programs', program) : programFile(program);
}

/** The lines of the text trace, without step numbers and times. */
function sentences(program, args = []) {
  const { stdout } = loopscope(['trace', fileOf(program), ...args]);
  return stdout.trimEnd().split('\n').slice(1).map((line) => line.replace(/^ *\d+ +[\d.]+ m?s +/, ''));
}

/** The lines of an answer, without step numbers. */
function why(program, ...words) {
  const { stdout, stderr } = loopscope(['why', fileOf(program), ...words]);
  assert.strictEqual(stderr, '');
  return stdout.trimEnd().split('\n').map((line) => line.replace(/ \(step \d+\)$/, ''));
}

/** Asserts that lines which hold each text, or match each pattern, come in this order. */
function assertSays(lines, wanted) {
  let next = 0;
  for (const part of wanted) {
    const from = next;
    next = 1 + lines.findIndex((line, i) => i >= from && (part instanceof RegExp ? part.test(line) : line.includes(part)));
    assert.ok(next > 0, `nothing says ${part} in:\n${lines.slice(from, from + 200).join('\n')}`);
  }
}

module.exports = { fileOf, sentences, why, assertSays };
