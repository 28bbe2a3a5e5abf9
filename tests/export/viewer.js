// Shows an exported file in Chromium, and works it as a reader would.
'use strict';

const { pathToFileURL } = require('url');
const { Chromium } = require('../support/chromium');

class Viewer extends Chromium {
  /** Opens a file in a fresh tab. */
  async open(file, { width = 1366, height = 820, phone = false, dark = false, hash = '', script = true } = {}) {
    await this.newTab();
    for (const domain of ['Log', 'Network']) await this.send(`${domain}.enable`);
    await this.resize(width, height, phone);
    await this.send('Emulation.setTouchEmulationEnabled', { enabled: phone });
    await this.send('Emulation.setScriptExecutionDisabled', { value: !script });
    await this.send('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-color-scheme', value: dark ? 'dark' : 'light' }] });
    await this.navigate(pathToFileURL(file) + hash);
  }

  resize(width, height, mobile = false) {
    return this.send('Emulation.setDeviceMetricsOverride', { width, height, mobile, deviceScaleFactor: mobile ? 2 : 1 });
  }

  async press(key) {
    for (const type of ['keyDown', 'keyUp']) await this.send('Input.dispatchKeyEvent', { type, key });
  }

  /** Touches the middle of an element, and drags by `dx` pixels. */
  async touch(selector, dx = 0) {
    const { x, y } = await this.middleOf(selector);
    const moves = dx === 0 ? [] : [['touchMove', { x: x + dx, y }]];
    // Sent together, so that a slow reply cannot turn a tap into a long press.
    await Promise.all([['touchStart', { x, y }], ...moves, ['touchEnd']].map(([type, ...touchPoints]) =>
      this.send('Input.dispatchTouchEvent', { type, touchPoints })));
  }

  async screenshot() {
    return Buffer.from((await this.send('Page.captureScreenshot')).data, 'base64');
  }

  /** Errors, refusals by the page's policy, and requests for anything but the file itself. */
  troubles() {
    const requests = this.eventsOf('Network.requestWillBeSent').slice(1);
    return [...requests, ...this.eventsOf('Runtime.exceptionThrown', 'Log.entryAdded')].map((params) => JSON.stringify(params));
  }
}

module.exports = { Viewer };
