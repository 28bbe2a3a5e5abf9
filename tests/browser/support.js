// Runs programs in a browser for the tests, traced or plain.
'use strict';

const { execFile } = require('child_process');
const { once } = require('events');
const fs = require('fs');
const http = require('http');
const path = require('path');

const { Chromium } = require('../support/chromium');
const { LIMIT_MS, binary, environment, eventually, parseTrace } = require('../support/loopscope');

/** As `loopscope` in ../support, without blocking. */
function run(args, env = {}) {
  return new Promise((resolve) => {
    const options = { env: { ...environment, ...env }, timeout: LIMIT_MS, maxBuffer: 2 ** 28 };
    execFile(binary, args, options, (error, stdout, stderr) => resolve({ status: error ? error.code : 0, stdout, stderr })).stdin.end();
  });
}

async function traceInBrowser(file, args = []) {
  // A browser's usual limits are in real time, which a slow machine could use up.
  const limit = args.includes('--timeout') ? [] : ['--timeout', '600'];
  return parseTrace(await run(['trace', '--format', 'json', '--browser', file, ...limit, ...args]));
}

class PlainBrowser extends Chromium {
  async click(selector) {
    const middle = await this.middleOf(selector);
    for (const type of ['mousePressed', 'mouseReleased']) {
      await this.send('Input.dispatchMouseEvent', { type, ...middle, button: 'left', clickCount: 1 });
    }
  }

  /** What a program logs, up to its line "end". Its arguments must be primitives. */
  async output(file, clicks) {
    const server = await serve(file);
    try {
      await this.newTab();
      await this.navigate(`http://127.0.0.1:${server.address().port}/${file.endsWith('.html') ? path.basename(file) : ''}`);
      for (const selector of clicks) await this.click(selector);
      const lines = () => this.eventsOf('Runtime.consoleAPICalled').map(({ args }) => `${args.map((arg) => `${arg.value}`).join(' ')}\n`);
      await eventually(() => lines().includes('end\n'), `the end of ${file}`);
      return lines().slice(0, lines().indexOf('end\n') + 1).join('');
    } finally {
      server.closeAllConnections();
      server.close();
    }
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
