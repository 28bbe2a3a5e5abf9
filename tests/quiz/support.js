// What the quiz's tests share.
'use strict';

const fs = require('fs');
const path = require('path');
const { root, folderWith, loopscope } = require('../support/loopscope');

const WRONG = 3;

/** Settings for a student who has answered nothing yet. */
const newStudent = () => ({ XDG_STATE_HOME: folderWith({}) });

/** Asks one question without a terminal. */
const quiz = (args, input, env = newStudent()) => loopscope(['quiz', ...args], { input, env });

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

module.exports = { WRONG, newStudent, quiz, shelf, linesAfter };
