// The recordings kept from each format version. Run this file to record the current version's anew;
// once a version is released, its files never change.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');

const { execute, loopscope, trace } = require('../support/loopscope');
const { formatVersion } = require('../../src/events/events.json');

const folder = path.join(__dirname, 'fixtures');
const recordingOf = (version) => path.join(folder, `format-${version}.loop`);
const expectedOf = (version) => path.join(folder, `format-${version}.json`);

/** The fields of a trace whose meaning is promised, so that wording can change freely. */
function facts(file) {
  const { outputs, exit } = trace(file);
  const rows = outputs.map(({ text, stream, phase, microtask, stack, queues }) => {
    return { text, stream, phase, microtask, stack: stack.map((frame) => `${frame.file}:${frame.line}`), queues };
  });
  return [...rows, { exitCode: exit.exitCode, truncated: exit.truncated }];
}

function recordAnew() {
  const file = recordingOf(formatVersion);
  const saved = loopscope(['record', 'tour.js', '-o', file], { cwd: folder });
  assert.strictEqual(saved.status, 0, saved.stderr);
  const traced = trace(file);
  const plain = execute(process.execPath, ['tour.js'], { cwd: folder });
  for (const field of ['stdout', 'stderr', 'status']) assert.strictEqual(traced[field], plain[field]);
  fs.writeFileSync(expectedOf(formatVersion), `[\n${facts(file).map((row) => JSON.stringify(row)).join(',\n')}\n]\n`);
}

if (require.main === module) recordAnew();

module.exports = { formatVersion, recordingOf, expectedOf, facts };
