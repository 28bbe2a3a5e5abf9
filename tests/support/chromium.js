// A headless Chromium with nothing of loopscope's in it, driven through its debugging pipe.
'use strict';

const { spawn } = require('child_process');
const { once } = require('events');
const { environment, eventually, folderWith } = require('./loopscope');

const FLAGS = [
  ...['--headless', '--remote-debugging-pipe', '--no-startup-window', '--disable-gpu', '--no-first-run', '--disable-dev-shm-usage'],
  ...['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  '--allow-pre-commit-input', // or else input is dropped until the page has been painted
  ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
];

class Chromium {
  constructor() {
    const profile = folderWith({});
    this.process = spawn(process.env.LOOPSCOPE_BROWSER || 'chromium', [...FLAGS, `--user-data-dir=${profile}`], {
      env: { ...environment, XDG_CONFIG_HOME: profile, TMPDIR: profile },
      stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
      detached: true,
    });
    this.waiting = new Map();
    /** Those of the open tab. */
    this.events = [];
    let unread = '';
    this.process.stdio[4].setEncoding('utf8').on('data', (text) => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      for (const message of messages.map((each) => JSON.parse(each))) {
        if (message.id !== undefined) this.waiting.get(message.id)(message);
        else if (this.sessionId && message.sessionId === this.sessionId) this.events.push(message);
      }
    });
  }

  async send(method, params = {}) {
    const id = this.waiting.size + 1;
    this.process.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId: this.sessionId })}\0`);
    const { result, error } = await new Promise((resolve) => this.waiting.set(id, resolve));
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  /** Replaces the open tab with a blank one. */
  async newTab() {
    const old = this.targetId;
    this.sessionId = undefined;
    if (old) await this.send('Target.closeTarget', { targetId: old });
    this.targetId = (await this.send('Target.createTarget', { url: 'about:blank', newWindow: true })).targetId;
    this.sessionId = (await this.send('Target.attachToTarget', { targetId: this.targetId, flatten: true })).sessionId;
    this.events = [];
    await this.send('Runtime.enable');
  }

  async navigate(url) {
    await this.send('Page.navigate', { url });
    await this.until("location.href !== 'about:blank' && document.readyState === 'complete'");
  }

  eventsOf(...methods) {
    return this.events.filter(({ method }) => methods.includes(method)).map(({ params }) => params);
  }

  async value(expression) {
    const { result, exceptionDetails } = await this.send('Runtime.evaluate', { expression, returnByValue: true, awaitPromise: true });
    if (exceptionDetails) throw new Error(`${expression}: ${result.description}`);
    return result.value;
  }

  until(expression) {
    return eventually(() => this.value(`Boolean(${expression})`), expression);
  }

  /** Scrolls to an element, and gives its middle as { x, y } once that has been drawn. */
  middleOf(selector) {
    return this.value(`(async () => {
      const element = document.querySelector(${JSON.stringify(selector)});
      element.scrollIntoView({ block: 'nearest' });
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      const box = element.getBoundingClientRect();
      return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    })()`);
  }

  /** Kills it, since an orderly shutdown can hang, or end without a reply. */
  async close() {
    const ended = once(this.process, 'exit');
    process.kill(-this.process.pid, 'SIGKILL');
    for (const pipe of this.process.stdio.slice(3)) pipe.destroy();
    await ended;
  }
}

module.exports = { Chromium };
