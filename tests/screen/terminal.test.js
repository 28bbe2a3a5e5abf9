// Sizes, signals, colours, languages and text that must stay text.
'use strict';

const assert = require('assert');
const fs = require('fs');
const test = require('node:test');
const { binary, folderWith, programFile } = require('../support/loopscope');
const { inDashboard, inTerminal, until } = require('../support/terminal');
const { order, toFirstPrint } = require('./samples');

test('it follows a resize without a key, and says when it is too small', () => {
  inDashboard(order, { env: { COLUMNS: '70', LINES: '20' } }, (terminal) => {
    terminal.press(...toFirstPrint).sees('▌timer 1', /^╰.{78}╯$/m);
    terminal.resize(140, 40).sees('Timeline', '▌timer 1');
    terminal.resize(30, 8).sees('30x8', '50x14');
    terminal.resize(1, 1).resize(80, 24).sees(/^╰.{78}╯$/m, '▌timer 1');
  });
});

test('Ctrl-Z gives the terminal back, and fg takes it again', () => {
  inDashboard(order, {}, (terminal) => {
    assert.strictEqual(terminal.press('C-z').status(), 148);
    terminal.assertRestored();
    terminal.resize(100, 26).resume().sees(/^╰.{98}╯$/m);
    terminal.press('Right').sees('callback 2 of');
    assert.strictEqual(terminal.ask('#{mouse_any_flag} #{cursor_flag}'), '1 0');
    assert.strictEqual(terminal.press('q').status(), 0);
    terminal.assertRestored();
  });
});

for (const [way, status] of Object.entries({ q: 0, 'C-c': 130, 'C-\\': 131, SIGTERM: 143, SIGHUP: 129, SIGABRT: 134, SIGSEGV: 139 })) {
  test(`the terminal is restored after ${way}`, () => {
    // The sanitizer would report the signal that we send as a fault.
    const env = way === 'SIGSEGV' ? { ASAN_OPTIONS: 'handle_segv=0' } : {};
    inDashboard(order, { env }, (terminal) => {
      if (way.startsWith('SIG')) process.kill(terminal.pid(), way);
      else terminal.press(way);
      terminal.assertRestored();
      assert.strictEqual(terminal.status(), status);
    });
  });
}

test('it ends when its terminal goes away', () => {
  inDashboard(order, {}, (terminal) => {
    const pid = terminal.pid();
    terminal.close();
    until(() => !fs.existsSync(`/proc/${pid}/cwd`), () => 'it is still running');
    terminal.finish = () => {};
  });
});

test('a missing Node or an unfit terminal gets one line', () => {
  const program = programFile(order);
  for (const [options, cause] of [
    [{ args: [program, '--node', '/nowhere/node'] }, /nowhere\/node/],
    [{ args: [program], env: { TERM: 'dumb' } }, /"dumb"/],
    [{ args: [program], env: { TERM: 'no-such-terminal' } }, /"no-such-terminal"/],
  ]) {
    inTerminal(options, (terminal) => {
      terminal.assertRestored();
      assert.strictEqual(terminal.status(), 1);
      assert.match(terminal.read('stderr'), /^loopscope: .*\n$/);
      assert.match(terminal.read('stderr'), cause);
    });
  }
});

test('a frame is on screen while Node has yet to start', () => {
  const cwd = folderWith({ 'program.js': order, node: '#!/bin/sh\nexec sleep 600' });
  fs.chmodSync(`${cwd}/node`, 0o755);
  inTerminal({ args: ['program.js', '--node', './node'], cwd }, (terminal) => {
    terminal.sees('program.js', 'Call stack', 'Starting the program');
    terminal.press('Right', 'w', 'Tab', 'End', 'Space', 's', '9').sees('Timeline');
  });
});

test('it takes the program from a pipe and the keys from the terminal', () => {
  inTerminal({ command: ['sh', '-c', 'echo "console.log(6 * 7)" | "$0" -', binary] }, (terminal) => {
    terminal.sees('[stdin]');
    terminal.press('End').sees('▌42');
    assert.strictEqual(terminal.press('q').status(), 0);
  });
});

test('idle, it sleeps with nothing to wake it', () => {
  inDashboard(order, {}, (terminal) => {
    const wakings = () => /^voluntary_ctxt_switches:\s+(\d+)/m.exec(fs.readFileSync(`/proc/${terminal.pid()}/status`, 'utf8'))[1];
    const state = () => /^State:\s+(\w)/m.exec(fs.readFileSync(`/proc/${terminal.pid()}/status`, 'utf8'))[1];
    const seen = [];
    until(
      () => seen.push(state() + wakings()) > 25 && seen.slice(-25).every((each) => each === `S${wakings()}`),
      () => `it keeps waking: ${seen.slice(-25)}`,
    );
  });
});

test('NO_COLOR leaves no colour, and a change still stands out', () => {
  inDashboard(order, { env: { NO_COLOR: '1' } }, (terminal) => {
    terminal.press(...toFirstPrint, 'PPage').sees('[react :4]', /▌Promise|▌\.then/);
    const styled = terminal.styled();
    assert.doesNotMatch(styled, /[[;](3[0-8]|4[0-8])[;m]/);
    assert.match(styled, /[[;]7m(\x1b\[\d+m)*\[react :4\]/);
    assert.doesNotMatch(styled, /[[;]7m(\x1b\[\d+m)*\[tick :3\]/);
  });
});

test('an ASCII terminal gets only ASCII', () => {
  inDashboard(`${order}console.log('中');`, { env: { LC_ALL: 'C', TERM: 'vt100' }, cols: 140, rows: 40 }, (terminal) => {
    const screen = terminal.press(...toFirstPrint).sees('> timers', '[second :7]', '* late :9', '\\u4e2d', 'Right callback');
    assert.doesNotMatch(screen.replaceAll('\\u4e2d', ''), /[^\n -~]|\\u/);
  });
});

test('Chinese keeps the edges straight, also where its locale is missing', () => {
  const source = "// 先同步，后异步：这一行很长，所以一定会在窗格的边上折行。\nsetTimeout(function 回调() { console.log('你好，世界'); });";
  for (const env of [{}, { LC_ALL: 'zh_CN.no-such-charset' }]) {
    inDashboard(source, { args: ['--lang', 'zh'], env, ready: '程序已结束' }, (terminal) => {
      const screen = terminal.press('Right', 'NPage').sees('调用栈', '▌你好，世界', '▌回调');
      for (const row of screen.split('\n').slice(1, 20)) {
        assert.match(row.replace(/[\u2e80-\u9fff\uff01-\uff60]/g, '..'), /^[╭│├╰].{39}[┬│├┤┼┴].{38}[╮│┤╯]$/);
      }
      terminal.press('?').sees('下一个或上一个回调');
    });
  }
});

test('escape sequences in output, source, values and paths are shown as text', () => {
  const title = '\x1b]2;taken\x07';
  const source = `const s = '${title}\u202e\u009b';\nconsole.log(s);\nconsole.log('a\\0b\\rc');`;
  inTerminal({ args: [programFile(source, `${title}.js`)], cols: 140, rows: 40 }, (terminal) => {
    terminal.sees('run ended');
    const shown = '\\x1b]2;taken\\x07';
    terminal.press('NPage', 'NPage').sees(` ${shown}.js  replay`, `s = '${shown}`, `▌${shown}\\u202e\\x9b`, '▌a\\x00b\\rc');
    terminal.press('PPage', 'w').sees(`Why did "${shown}`);
    assert.notStrictEqual(terminal.ask('#{pane_title}'), 'taken');
  });
});
