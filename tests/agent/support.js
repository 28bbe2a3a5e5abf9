// What the agent's tests share.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { test } = require('node:test');
const { nodes, execute, folderWith, loopscope, majorOf, trace } = require('../support/loopscope');
const { events } = require('../../src/events/events.json');

const runtimes = nodes.map((node) => ({ node, major: majorOf(node) }));

/** Defines one test for each Node from `since` on; `check` gets { node, major }. */
function testOnEachNode(name, check, since = 0) {
  for (const runtime of runtimes.filter(({ major }) => major >= since)) {
    test(`${name} (Node ${runtime.major})`, () => check(runtime));
  }
}

/** Writes the files, and gives the path of the first. */
function mainOf(files) {
  return path.join(folderWith(files), Object.keys(files)[0]);
}

function outcome({ stdout, stderr, status }) {
  return { stdout, stderr: stderr.replace(/^\(node:\d+\)/gm, '(node)'), status };
}

/** Asserts that tracing changes neither output nor exit code, and gives the trace. */
function assertAsPlain(node, file) {
  const traced = trace(file, ['--node', node]);
  assert.deepStrictEqual(outcome(traced), outcome(execute(node, [file])));
  return traced;
}

/** An output's frames, innermost first, as "file:line". */
function placesOf(output) {
  return output.stack.map(({ file, line }) => `${file}:${line}`);
}

/** Records a program and decodes the file into [{ event, ...fields, text }]. */
function recordedEvents(file, node, options) {
  const saved = `${file}.loop`;
  const result = loopscope(['record', file, '-o', saved, '--node', node], options);
  assert.ok(fs.existsSync(saved), result.stderr);
  const bytes = fs.readFileSync(saved);
  const chunks = [];
  for (let at = 12; at < bytes.length; at += 12 + bytes.readUInt32LE(at)) {
    chunks.push(bytes.subarray(at + 12, at + 12 + bytes.readUInt32LE(at)));
  }
  return decode(Buffer.concat(chunks));
}

function decode(data) {
  const kinds = new Map(Object.entries(events).map(([kind, event]) => [event.code, { kind, ...event }]));
  const decoded = [];
  let at = 0;
  function number() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      value += (data[at] & 127) * scale;
      if (data[at++] < 128) return value;
    }
  }
  while (at < data.length) {
    const { kind, fields, text } = kinds.get(data[at++]);
    const event = { event: kind, ...Object.fromEntries(fields.map((field) => [field, number()])) };
    if (text !== undefined) {
      const length = number();
      event.text = data.toString('utf8', at, (at += length));
    }
    decoded.push(event);
  }
  return decoded;
}

module.exports = { testOnEachNode, mainOf, assertAsPlain, placesOf, recordedEvents };
