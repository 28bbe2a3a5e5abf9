// What the quiz's tests share.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { root, execute, folderWith, loopscope } = require('../support/loopscope');

const WRONG = 3;

/** Settings for a student who has answered nothing yet. */
const newStudent = () => ({ XDG_STATE_HOME: folderWith({}) });

/** Asks one question without a terminal. */
const quiz = (args, input, env = newStudent()) => loopscope(['quiz', ...args], { input, env });

/** Answers with what plain Node prints. A stall of the machine can give that an order that no timing within reason gives, so it has several tries. */
function answerAsNode(args, node, file) {
  for (let tries = 1; ; tries++) {
    const real = execute(node, [file]);
    assert.deepStrictEqual([real.status, real.stderr], [0, '']);
    const result = quiz(args, real.stdout);
    if (result.status !== WRONG || tries === 10) return result;
  }
}

/** The programs and recordings in lessons/puzzles or lessons/questions, one for each id. */
function shelf(name) {
  const folder = path.join(root, 'lessons', name);
  const entries = new Map();
  for (const topic of fs.readdirSync(folder)) {
    for (const file of fs.readdirSync(path.join(folder, topic)).sort()) {
      const id = `${topic}/${file.split('.')[0]}`;
      if (/\.([cm]?js|loop)$/.test(file)) entries.set(id, { id, topic, file: path.join(folder, topic, file) });
    }
  }
  return [...entries.values()];
}

/** The indented lines that follow `heading` in the plain form. */
function linesAfter(heading, text) {
  const rows = text.slice(text.indexOf(heading)).split('\n').slice(1);
  return rows.slice(0, rows.findIndex((row) => !row.startsWith('  '))).map((row) => row.slice(2));
}

module.exports = { WRONG, newStudent, quiz, answerAsNode, shelf, linesAfter };
