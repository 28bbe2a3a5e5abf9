// Runs the built program and plain Node for the tests.
'use strict';

const { spawnSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');
const { setTimeout: pause } = require('timers/promises');

const root = path.join(__dirname, '..', '..');
const binary = process.env.LOOPSCOPE || path.join(root, 'build', 'loopscope');

/** Every Node to test on: this one, and those listed in LOOPSCOPE_TEST_NODES, split at colons. */
const nodes = [process.execPath, ...(process.env.LOOPSCOPE_TEST_NODES || '').split(':').filter(Boolean)];

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'loopscope-test-'));
// Unlike rmSync, this does not fail the test when a dying process writes one more file.
process.on('exit', () => spawnSync('rm', ['-rf', scratch]));

/** How long to wait for what must happen. Shorten it while writing a test. */
const PATIENCE_MS = Number(process.env.LOOPSCOPE_TEST_PATIENCE_MS) || 120000;
/** How long a command may take. */
const LIMIT_MS = 900000;

// Nothing else is passed on: a variable can change Node, and loopscope hides any text that is the value of one.
const INHERITED = /^(PATH|HOME|TMPDIR|LD_LIBRARY_PATH|LOOPSCOPE_BROWSER|(A|UB)SAN_OPTIONS|G_SLICE|G_DEBUG)$/;

const environment = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
  LC_ALL: 'C.UTF-8',
  XDG_CACHE_HOME: path.join(scratch, 'cache'),
  XDG_STATE_HOME: path.join(scratch, 'state'),
};

/** Writes { name: text } into a new folder and returns the folder. */
function folderWith(files) {
  const folder = fs.mkdtempSync(path.join(scratch, 'case-'));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

/** Writes one program and returns its path. */
function programFile(source, name = 'program.js') {
  return path.join(folderWith({ [name]: source }), name);
}

function execute(command, args, options = {}) {
  const env = { ...environment, ...options.env };
  const result = spawnSync(command, args, { encoding: 'utf8', timeout: LIMIT_MS, maxBuffer: 2 ** 29, ...options, env });
  // A command may refuse its arguments and end before it has read its input.
  if (result.error && result.error.code !== 'EPIPE') throw result.error;
  return result;
}

/** Runs loopscope; gives { status, stdout, stderr }. */
function loopscope(args, options) {
  return execute(binary, args, options);
}

/** Runs `trace --format json`; gives the steps, and the program's own output and exit code. */
function trace(file, args = [], options = {}) {
  return parseTrace(loopscope(['trace', '--format', 'json', file, ...args], options));
}

function parseTrace(result) {
  if (result.stdout === '') throw new Error(`trace printed nothing: ${result.stderr}`);
  const steps = result.stdout.trimEnd().split('\n').map((line) => JSON.parse(line));
  const outputs = steps.filter((step) => step.kind === 'output');
  const written = (stream) => outputs.filter((step) => step.stream === stream).map((step) => step.text).join('');
  const exit = steps[steps.length - 1];
  return { steps, outputs, exit, stdout: written('stdout'), stderr: written('stderr'), status: exit.exitCode };
}

const versionOf = (node) => execute(node, ['--version']).stdout.slice(1).split('.').map(Number);
const majorOf = (node) => versionOf(node)[0];

/** From 26.12, a main ES module with no top-level await does not run inside a promise job. */
function callsModulesDirectly(node) {
  const [major, minor] = versionOf(node);
  return major > 26 || (major === 26 && minor >= 12);
}

/** Polls until `condition` gives something truthy, and gives that. */
async function eventually(condition, wanted = condition) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await pause(20)) {
    const result = await condition();
    if (result) return result;
  }
  throw new Error(`never came true: ${wanted}`);
}

/** The letter that ps would show for a process, or '' once it is gone. */
function stateOf(pid) {
  try {
    return /\) (\w) [^)]*$/.exec(fs.readFileSync(`/proc/${pid}/stat`, 'latin1'))[1];
  } catch {
    return '';
  }
}

module.exports = {
  PATIENCE_MS, LIMIT_MS, root, binary, nodes, environment,
  folderWith, programFile, execute, loopscope, trace, parseTrace, majorOf, versionOf,
  callsModulesDirectly, eventually, stateOf,
};
