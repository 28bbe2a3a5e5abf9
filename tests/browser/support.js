// Runs programs in a browser for the tests, traced or plain.
'use strict';

const assert = require('assert');
const { execFile, spawn } = require('child_process');
const { once } = require('events');
const fs = require('fs');
const http = require('http');
const path = require('path');

const { binary, environment, folderWith, parseTrace } = require('../support/loopscope');

/** As `loopscope` in ../support, without blocking. */
function run(args, env = {}) {
  return new Promise((resolve) => {
    const options = { env: { ...environment, ...env }, timeout: 180000, maxBuffer: 2 ** 28 };
    execFile(binary, args, options, (error, stdout, stderr) => resolve({ status: error ? error.code : 0, stdout, stderr })).stdin.end();
  });
}

async function traceInBrowser(file, args = []) {
  return parseTrace(await run(['trace', '--format', 'json', '--browser', file, ...args]));
}

/** A browser with nothing of loopscope's in it. The console is read through the debugging pipe. */
class PlainBrowser {
  constructor() {
    const profile = folderWith({});
    const flags = [
      '--headless', '--remote-debugging-pipe', '--no-startup-window', '--disable-gpu', '--no-first-run',
      '--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', `--user-data-dir=${profile}`,
      ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
    ];
    const env = { ...environment, XDG_CONFIG_HOME: profile };
    this.child = spawn(process.env.LOOPSCOPE_BROWSER || 'chromium', flags, { env, stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
    this.handlers = new Map();
    this.lastId = 0;
    let unread = '';
    this.child.stdio[4].setEncoding('utf8').on('data', (text) => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      for (const message of messages.map((json) => JSON.parse(json))) this.handlers.get(message.id ?? message.sessionId)?.(message);
    });
  }

  async send(method, params, sessionId) {
    const id = ++this.lastId;
    this.child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const { result, error } = await new Promise((resolve) => this.handlers.set(id, resolve));
    assert.ifError(error);
    return result;
  }

  async click(selector, sessionId) {
    const expression = `document.querySelector(${JSON.stringify(selector)}).getBoundingClientRect().toJSON()`;
    const { value: box } = (await this.send('Runtime.evaluate', { expression, returnByValue: true }, sessionId)).result;
    for (const type of ['mousePressed', 'mouseReleased']) {
      const mouse = { type, x: box.x + box.width / 2, y: box.y + box.height / 2, button: 'left', clickCount: 1 };
      await this.send('Input.dispatchMouseEvent', mouse, sessionId);
    }
  }

  /** What a program logs, up to its line "end". Its arguments must be primitives. */
  async output(file, clicks) {
    const server = await serve(file);
    const { targetId } = await this.send('Target.createTarget', { url: 'about:blank', newWindow: true });
    const { sessionId } = await this.send('Target.attachToTarget', { targetId, flatten: true });
    let text = '';
    const ended = new Promise((resolve) => {
      this.handlers.set(sessionId, async ({ method, params }) => {
        if (method === 'Page.loadEventFired') for (const selector of clicks) await this.click(selector, sessionId);
        if (method !== 'Runtime.consoleAPICalled') return;
        text += `${params.args.map((arg) => `${arg.value}`).join(' ')}\n`;
        if (params.args[0].value === 'end') resolve();
      });
    });
    await this.send('Runtime.enable', {}, sessionId);
    await this.send('Page.enable', {}, sessionId);
    const page = file.endsWith('.html') ? path.basename(file) : '';
    await this.send('Page.navigate', { url: `http://127.0.0.1:${server.address().port}/${page}` }, sessionId);
    await ended;
    await this.send('Target.closeTarget', { targetId });
    server.closeAllConnections();
    server.close();
    return text;
  }

  async close() {
    this.child.stdio[3].end();
    await once(this.child, 'exit');
  }
}

/** Serves a program's folder; "/" is a page that runs the program. */
async function serve(file) {
  const server = http.createServer(({ url }, response) => {
    const wanted = path.join(path.dirname(file), url);
    const type = /\.m?js$/.test(url) ? 'text/javascript' : url === '/' || url.endsWith('.html') ? 'text/html' : 'text/plain';
    response.writeHead(fs.existsSync(wanted) ? 200 : 404, { 'Content-Type': `${type}; charset=utf-8` });
    const script = `<script${file.endsWith('.mjs') ? ' type="module"' : ''} src="${path.basename(file)}"></script>`;
    response.end(url === '/' ? `<!doctype html><body>${script}` : fs.existsSync(wanted) ? fs.readFileSync(wanted) : '');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server;
}

module.exports = { run, traceInBrowser, PlainBrowser };
