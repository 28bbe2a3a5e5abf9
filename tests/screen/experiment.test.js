// Editing, recording again, pasting, saving, and programs that are still running.
'use strict';

const assert = require('assert');
const fs = require('fs');
const path = require('path');
const test = require('node:test');
const { execute, folderWith, trace } = require('../support/loopscope');
const { inDashboard, inTerminal, until } = require('../support/terminal');
const { order, toFirstPrint } = require('./samples');

/** Saves as many editors do, by renaming. */
function save(folder, text, name = 'program.js') {
  fs.writeFileSync(path.join(folder, 'swap'), text);
  fs.renameSync(path.join(folder, 'swap'), path.join(folder, name));
}

test('a save records again and keeps the place; a broken one keeps the last good recording', () => {
  inDashboard(order, {}, (terminal, folder) => {
    terminal.press(...toFirstPrint).sees('▌timer 1');
    save(folder, order.replace('timer 1', 'edited'));
    terminal.sees('Recorded again', '▌edited', 'callback 3 of 7', '▌console.log');
    save(folder, 'foo(,');
    terminal.sees('SyntaxError', 'last good recording is kept');
    terminal.press('Escape').sees('▌edited');
    fs.writeFileSync(path.join(folder, 'program.js'), 'console.log("short");');
    terminal.sees('▌short', 'callback 1 of 1');
  });
});

test('mending a program that never ran, or a file that it loads, records again', () => {
  inDashboard('require(', { files: { 'lib.js': 'console.log("old");' } }, (terminal, folder) => {
    terminal.sees('Cannot run');
    save(folder, 'require("./lib");');
    terminal.sees('Recorded again');
    terminal.press('End').sees('▌old');
    save(folder, 'console.log("new");', 'lib.js');
    terminal.sees('▌new');
  });
});

test('a program with side effects runs again only when allowed', () => {
  const source = 'require("fs").appendFileSync("runs", "x");\n';
  const runs = (folder) => fs.readFileSync(path.join(folder, 'runs'), 'utf8');
  inDashboard(source, {}, (terminal, folder) => {
    save(folder, `${source}// changed`);
    terminal.sees('The last run wrote files');
    terminal.press('n').sees('Not run again');
    assert.strictEqual(runs(folder), 'x');
    terminal.press('R', 'y').sees('Recorded again', '// changed', 'run ended');
    assert.strictEqual(runs(folder), 'xx');
  });
  inDashboard(source, { args: ['--allow-side-effects'] }, (terminal, folder) => {
    save(folder, `${source}// changed`);
    terminal.sees('Recorded again');
  });
});

const editor = 'printf "editing, press Enter"; read -r line; sed -i s/before/after/ "$1"';

test('e hands the terminal to the editor, for a file and for a snippet', () => {
  const env = { VISUAL: 'sh editor.sh', EDITOR: 'false' };
  const cwd = folderWith({ 'editor.sh': editor, '-a $(b).js': 'console.log("before");' });
  for (const args of [['./-a $(b).js'], ['-e', 'console.log("before")']]) {
    inTerminal({ args, env: { ...env, TMPDIR: cwd }, cwd }, (terminal) => {
      terminal.sees('run ended');
      terminal.press('End', 'e').sees('editing, press Enter');
      assert.strictEqual(terminal.ask('#{alternate_on}'), '0');
      terminal.press('Enter').sees('▌after');
      terminal.press('Home').sees('step 0/');
      assert.strictEqual(terminal.ask('#{alternate_on} #{mouse_any_flag} #{cursor_flag}'), '1 1 0');
      assert.deepStrictEqual(fs.readdirSync(cwd).filter((name) => /^loopscope-.*\.js$/.test(name)), []);
    });
  }
});

test('an editor that cannot run is reported', () => {
  inDashboard(order, { env: { EDITOR: 'no-such-editor' } }, (terminal) => {
    terminal.press('e').sees('The editor "no-such-editor" failed');
  });
});

test('a pasted snippet runs once it is confirmed, and its letters are not keys', () => {
  inDashboard(order, {}, (terminal) => {
    terminal.paste('quit').sees('Run the pasted code?');
    terminal.press('n').sees('→ callback');
    terminal.paste('```js\nconst q = "粘贴";\nconsole.log(q);\n```\n').press('y').sees('2/2 [pasted]', 'run ended');
    terminal.press('End').sees('▌粘贴');
    terminal.press('<').sees('1/2 program.js');
  });
});

test('s saves the recording, asks before replacing one, and never replaces the program', () => {
  inDashboard(order, {}, (terminal, folder) => {
    terminal.press('s').sees('Save the recording as: program.loop');
    terminal.press('Enter').sees('Saved program.loop');
    assert.match(trace(path.join(folder, 'program.loop')).stdout, /at last\n$/);
    terminal.press('s', 'Enter').sees('Replace it?');
    terminal.press('n', 's', 'C-u', 'program.js', 'Enter').sees(/\n [^\n]*program\.js[^\n]*recording/);
    assert.strictEqual(fs.readFileSync(path.join(folder, 'program.js'), 'utf8'), order);
  });
});

test('a server fills the screen as requests come, until a key stops it', () => {
  const source = `const server = require('http').createServer((request, response) => {
  console.log('got', request.url);
  response.end();
}).listen(0, '127.0.0.1', () => console.log('port', server.address().port));`;
  inDashboard(source, { ready: 'still running' }, (terminal) => {
    const port = /▌port (\d+)/.exec(terminal.press('End').sees(/▌port \d+/, 'x stop it', /◆ listen/))[1];
    execute(process.execPath, ['-e', `require('http').get('http://127.0.0.1:${port}/hello', (r) => r.resume())`]);
    terminal.sees('▌got /hello');
    terminal.press('x').sees('run stopped', '▌got /hello');
  });
});

test('keys work during an endless flood, and quitting leaves no runtime behind', () => {
  const source = 'require("fs").writeFileSync("pid", `${process.pid}`);\nfor (let i = 0; ; i++) console.log("n", i);';
  const folder = folderWith({ 'program.js': source });
  inTerminal({ args: ['program.js'], cwd: folder }, (terminal) => {
    terminal.glimpses((screen) => /step 0\/\d{3}/.test(screen));
    terminal.press('NPage', 'NPage').glimpses((screen) => screen.includes('▌n 0'));
    terminal.press('End').glimpses((screen) => /▌n \d{3}/.test(screen));
    assert.strictEqual(terminal.press('q').status(), 0);
    const pid = fs.readFileSync(path.join(folder, 'pid'), 'utf8');
    until(() => !fs.existsSync(`/proc/${pid}/cwd`), () => 'the runtime is still there');
  });
});
