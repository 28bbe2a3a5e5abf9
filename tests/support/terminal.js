// Drives the built program in a real terminal: a tmux server of its own for each call.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const { PATIENCE_MS, binary, execute, folderWith, stateOf } = require('./loopscope');

const POLL_MS = 20;

// A shell with job control, which records the terminal's modes and each way the program left it.
const SHELL = `
set -m
ulimit -c 0
folder=$1; shift
stty -g > "$folder/modes-before"
sh -c 'echo $$ > "$0/pid"; exec "$@" 2> "$0/stderr"' "$folder" "$@"
status=$?
while :; do
  stty -g > "$folder/modes-after"
  echo $status > "$folder/next" && mv "$folder/next" "$folder/status"
  read -r line || exit
  [ "$line" = fg ] && { rm "$folder/status"; fg > /dev/null; status=$?; }
done`;

/** Polls until `check` gives something truthy, and returns that. `explain` words the failure. */
function until(check, explain) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; ) {
    const result = check();
    if (result) return result;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, POLL_MS);
  }
  return assert.fail(explain());
}

const holds = (text, pattern) => (typeof pattern === 'string' ? text.includes(pattern) : pattern.test(text));
const widthOf = (text) => [...text].length + (text.match(/[\u2e80-\u9fff\uff01-\uff60]/g) || []).length;

class Terminal {
  constructor({ args = [], command = [binary, ...args], cols = 80, rows = 24, env = {}, cwd }) {
    this.folder = folderWith({ shell: SHELL, config: 'set -g status off\nset -g remain-on-exit on\n' });
    const settings = Object.entries({ TERM: 'screen-256color', ...env });
    this.tmux(
      ...['-f', this.file('config'), 'new-session', '-d', '-x', cols, '-y', rows, '-c', cwd || this.folder],
      ...['env', ...settings.map((pair) => pair.join('=')), 'sh', this.file('shell'), this.folder, ...command],
    );
  }

  file(name) {
    return path.join(this.folder, name);
  }

  /** '' for a file that is not there. The shell removes some, so asking first would be a race. */
  read(name) {
    try {
      return fs.readFileSync(this.file(name), 'utf8');
    } catch (error) {
      if (error.code !== 'ENOENT') throw error;
      return '';
    }
  }

  tmux(...args) {
    // tmux takes a final semicolon for the end of a command.
    const words = args.map((word) => String(word).replace(/;$/, '\\;'));
    const result = execute('tmux', ['-u', '-S', this.file('socket'), ...words]);
    assert.strictEqual(result.status, 0, result.stderr);
    return result.stdout;
  }

  /** The value of a tmux format, such as '#{pane_title}'. */
  ask(format) {
    return this.tmux('display-message', '-p', format).trim();
  }

  screen() {
    return this.tmux('capture-pane', '-p');
  }

  /** The screen with the escape sequences that would colour it. */
  styled() {
    return this.tmux('capture-pane', '-p', '-e');
  }

  /** Presses keys by their tmux names: 'Right', 'NPage', 'C-z', 'w'. */
  press(...keys) {
    this.tmux('send-keys', '--', ...keys);
    return this;
  }

  type(text) {
    this.tmux('send-keys', '-l', '--', text);
    return this;
  }

  paste(text) {
    fs.writeFileSync(this.file('paste'), text);
    this.tmux('load-buffer', this.file('paste'));
    this.tmux('paste-buffer', '-p');
    return this;
  }

  resize(cols, rows) {
    this.tmux('resize-window', '-x', cols, '-y', rows);
    return this;
  }

  /** Waits until the screen holds every string or regular expression, and returns the screen. */
  sees(...patterns) {
    return this.settlesOn((screen) => patterns.every((pattern) => holds(screen, pattern)), patterns.join(' and '));
  }

  /** Waits until it holds none of them. */
  lacks(...patterns) {
    return this.settlesOn((screen) => !patterns.some((pattern) => holds(screen, pattern)), `none of ${patterns}`);
  }

  /** Waits for a whole frame that passes `check`. One is written in pieces, but the program does not rest between them. */
  settlesOn(check, wanted = String(check)) {
    const isResting = () => !/[RD]/.test(stateOf(this.pid()));
    return this.glimpses((screen) => check(screen) && isResting() && this.screen() === screen, wanted);
  }

  /** Waits for a screen that passes `check`, even a half-drawn one: for what keeps moving. */
  glimpses(check, wanted = String(check)) {
    let screen = '';
    until(
      () => check((screen = this.screen())),
      () => `waited for ${wanted}, but the screen is:\n${screen}${this.read('stderr')}`,
    );
    return screen;
  }

  /** The column and row, from 0, at which `text` first shows. */
  find(text) {
    const rows = this.sees(text).split('\n');
    const y = rows.findIndex((row) => row.includes(text));
    return { x: widthOf(rows[y].slice(0, rows[y].indexOf(text))), y };
  }

  /** Presses and releases a mouse button at `text` or at { x, y }. */
  mouse(button, place) {
    const { x, y } = typeof place === 'string' ? this.find(place) : place;
    const report = `\x1b[<${button};${x + 1};${y + 1}`;
    return this.type(button < 64 ? `${report}M${report}m` : `${report}M`);
  }

  click(place) {
    return this.mouse(0, place);
  }

  wheel(place, direction) {
    return this.mouse(direction > 0 ? 65 : 64, place);
  }

  pid() {
    return Number(until(() => this.read('pid'), () => 'the program did not start'));
  }

  /** Waits until the program exits or is stopped, and gives its status as a shell does. */
  status() {
    return Number(until(() => this.read('status'), () => `still running:\n${this.screen()}`));
  }

  /** Continues a stopped program. */
  resume() {
    this.type('fg').press('Enter');
    until(() => this.read('status') === '', () => 'the shell did not resume it');
    return this;
  }

  /** Asserts that the program has ended or stopped, and left the terminal as it found it. */
  assertRestored() {
    this.status();
    assert.strictEqual(this.read('modes-after'), this.read('modes-before'));
    const flags = '#{alternate_on} #{mouse_any_flag} #{keypad_cursor_flag} #{cursor_flag}';
    until(() => this.ask(flags) === '0 0 0 1', () => `${flags} is ${this.ask(flags)}`);
  }

  /** Takes the terminal away. tmux may go before it has answered, so its status means nothing. */
  close() {
    execute('tmux', ['-S', this.file('socket'), 'kill-server']);
  }

  /** Ends a program that is still running. Its status shows a crash, or under a sanitizer a leak. */
  finish() {
    if (this.read('status') === '') {
      process.kill(this.pid(), 'SIGTERM');
      assert.deepStrictEqual([this.status(), this.read('stderr')], [143, '']);
    }
  }
}

/**
 * Calls `use` with a terminal that runs loopscope.
 * Options: args (or command, to run something else), cols, rows, env, cwd.
 */
function inTerminal(options, use) {
  const terminal = new Terminal(options);
  try {
    use(terminal);
    terminal.finish();
  } finally {
    terminal.close();
  }
}

/** Opens the dashboard on program.js, and calls `use` with the terminal and its folder once the run has ended. */
function inDashboard(source, options, use) {
  const cwd = folderWith({ 'program.js': source, ...options.files });
  inTerminal({ ...options, cwd, args: ['program.js', ...(options.args || [])] }, (terminal) => {
    terminal.sees(options.ready || 'run ended');
    use(terminal, cwd);
  });
}

module.exports = { inTerminal, inDashboard, until };
