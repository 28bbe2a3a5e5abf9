// Takes lessons through the terminal, as a student would.
'use strict';

const fs = require('fs');
const path = require('path');
const { folderWith, root } = require('../support/loopscope');
const { inTerminal } = require('../support/terminal');
const { taskOf } = require('./sample');

/** Runs loopscope with a state folder of its own, and an editor that saves whatever `write` was given. */
function asStudent(options, use) {
  const folder = options.folder || folderWith({ editor: '#!/bin/sh\ncp "${0%/*}/answer" "$1"\n' });
  fs.chmodSync(path.join(folder, 'editor'), 0o755);
  const env = { XDG_STATE_HOME: path.join(folder, 'state'), VISUAL: path.join(folder, 'editor'), ...options.env };
  inTerminal({ ...options, env }, (terminal) => {
    const write = (code, key = 'e') => {
      fs.writeFileSync(path.join(folder, 'answer'), code);
      return terminal.press(key);
    };
    use(terminal, { write, state: path.join(folder, 'state', 'loopscope') });
  });
  return folder;
}

/** Goes through every stage of the lesson that is open, and gives `look` each screen. */
function takeLesson(terminal, id, write, { language = 'en', look = () => {} } = {}) {
  const catalog = (area) => JSON.parse(fs.readFileSync(path.join(root, 'assets', 'messages', language, `${area}.json`), 'utf8'));
  const words = catalog('home');
  const sections = fs.readFileSync(path.join(root, 'lessons', `${id}.md`), 'utf8').split(/^## /m).slice(1);
  const onward = (index) => `Enter ${words[`onward_${sections[index + 1].slice(0, 7).split(/\s/)[0].toLowerCase()}`]}`;
  sections.forEach((section, index) => {
    if (section.startsWith('Idea')) {
      look('idea', terminal.sees(`╭ ${words.stage_idea} `, onward(index)));
    } else if (section.startsWith('Predict')) {
      look('predict', terminal.sees(`? ${words.hint_reveal}`));
      look('verdict', terminal.press('?').sees(onward(index)));
    } else if (section.startsWith('Walk')) {
      const count = section.match(/^- /gm).length;
      terminal.sees(`Enter ${words.hint_note}`);
      for (let note = 1; note <= count; note++) {
        if (note > 1 || !section.includes('- `begin`')) terminal.press('Enter');
        look('note', terminal.sees(`[${note}/${count}]`));
      }
    } else {
      terminal.sees(words.title_wanted);
      look('task', terminal.lacks(words.checking));
      look('solved', write(taskOf(id).solution).sees(words.solved));
    }
    terminal.press('Enter');
  });
}

module.exports = { asStudent, takeLesson };
