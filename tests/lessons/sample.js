// A small lesson that is right, for tests to spoil; and readers for the course's own files.
'use strict';

const fs = require('fs');
const path = require('path');
const { root } = require('../support/loopscope');

const course = JSON.parse(fs.readFileSync(path.join(root, 'lessons', 'course.json'), 'utf8'));
const ids = course.chapters.flatMap((chapter) => chapter.lessons);

/** The example of the teachers' page, so that the page stays true. */
const sample = fs.readFileSync(path.join(root, 'docs', 'lessons.md'), 'utf8').match(/^````markdown\n([^]*?)^````/m)[1];

/** The wanted lines, exit code and solution of a lesson's task. */
function taskOf(id) {
  const task = fs.readFileSync(path.join(root, 'lessons', `${id}.md`), 'utf8').split(/^## Task/m)[1];
  const [, exitCode = '0', wanted] = task.match(/^```output(?: exit=(\d+))?\n([^]*?)\n```/m);
  const lines = wanted.split('\n').map((line) => line.replace(/ @ .*/, ''));
  return { lines, exitCode, solution: task.match(/^```js solution\n([^]*?)^```/m)[1] };
}

module.exports = { course, ids, sample, taskOf };
