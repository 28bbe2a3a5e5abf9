// Shows an exported file in headless Chromium, driven through its debugging pipe.
'use strict';

const { spawn } = require('child_process');
const { once } = require('events');
const { pathToFileURL } = require('url');
const { environment, folderWith } = require('../support/loopscope');

const PATIENCE_MS = Number(process.env.LOOPSCOPE_TEST_PATIENCE_MS) || 120000;
const FLAGS = [
  ...['--headless', '--remote-debugging-pipe', '--disable-gpu', '--no-first-run', '--disable-dev-shm-usage'],
  ...['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
];

class Chromium {
  constructor() {
    const stdio = ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'];
    this.process = spawn('chromium', [...FLAGS, `--user-data-dir=${folderWith({})}`], { stdio, env: environment });
    this.waiting = new Map();
    this.events = [];
    let unread = '';
    this.process.stdio[4].setEncoding('utf8').on('data', (text) => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      for (const message of messages.map((each) => JSON.parse(each))) {
        if (message.id === undefined) this.events.push(message);
        else this.waiting.get(message.id)(message);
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

  /** Opens a file in a fresh tab. */
  async open(file, { width = 1366, height = 820, phone = false, dark = false, hash = '', script = true } = {}) {
    this.sessionId = undefined;
    if (this.targetId) await this.send('Target.closeTarget', { targetId: this.targetId });
    this.targetId = (await this.send('Target.createTarget', { url: 'about:blank' })).targetId;
    this.sessionId = (await this.send('Target.attachToTarget', { targetId: this.targetId, flatten: true })).sessionId;
    this.events = [];
    for (const domain of ['Runtime', 'Log', 'Network']) await this.send(`${domain}.enable`);
    await this.resize(width, height, phone);
    await this.send('Emulation.setTouchEmulationEnabled', { enabled: phone });
    await this.send('Emulation.setScriptExecutionDisabled', { value: !script });
    await this.send('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-color-scheme', value: dark ? 'dark' : 'light' }] });
    await this.send('Page.navigate', { url: pathToFileURL(file) + hash });
    await this.until("location.protocol === 'file:' && document.readyState === 'complete'");
  }

  resize(width, height, mobile = false) {
    return this.send('Emulation.setDeviceMetricsOverride', { width, height, mobile, deviceScaleFactor: mobile ? 2 : 1 });
  }

  async value(expression) {
    const { result, exceptionDetails } = await this.send('Runtime.evaluate', { expression, returnByValue: true, awaitPromise: true });
    if (exceptionDetails) throw new Error(`${expression}: ${result.description}`);
    return result.value;
  }

  async until(expression) {
    for (const deadline = Date.now() + PATIENCE_MS; !(await this.value(`Boolean(${expression})`)); ) {
      if (Date.now() > deadline) throw new Error(`waited for ${expression}`);
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }

  async press(key) {
    for (const type of ['keyDown', 'keyUp']) await this.send('Input.dispatchKeyEvent', { type, key });
  }

  /** Touches the middle of an element, and drags by `dx` pixels. */
  async touch(selector, dx = 0) {
    const [x, y] = await this.value(`{
      const element = document.querySelector(${JSON.stringify(selector)});
      element.scrollIntoView({ block: 'nearest' });
      const box = element.getBoundingClientRect();
      [box.x + box.width / 2, box.y + box.height / 2];
    }`);
    await this.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [{ x, y }] });
    if (dx !== 0) await this.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [{ x: x + dx, y }] });
    await this.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  }

  async screenshot() {
    return Buffer.from((await this.send('Page.captureScreenshot')).data, 'base64');
  }

  /** Errors, refusals by the page's policy, and requests for anything but the file itself. */
  troubles() {
    const requests = this.events.filter(({ method }) => method === 'Network.requestWillBeSent').slice(1);
    const errors = this.events.filter(({ method }) => ['Runtime.exceptionThrown', 'Log.entryAdded'].includes(method));
    return [...requests, ...errors].map(({ params }) => JSON.stringify(params));
  }

  async close() {
    this.sessionId = undefined;
    await Promise.all([once(this.process, 'close'), this.send('Browser.close')]);
  }
}

module.exports = { Chromium };
