// Tells the probe of the few ways to wait or to act that neither libuv nor libc would show it.
'use strict';

const { probe } = require('./host');
const { wrap } = require('./wrap');
const { effect } = require('../events/events.json').enums;

/** @param {() => unknown} call */
function sleeps(call) {
  probe.beginSleep();
  try {
    return call();
  } finally {
    probe.endSleep();
  }
}

/** @param {() => unknown} call */
function finishesInBackground(call) {
  probe.expectWakeUp();
  return call();
}

function install() {
  wrap(Atomics, 'wait', sleeps);
  wrap(Atomics, 'waitAsync', finishesInBackground);
  for (const name of ['compile', 'instantiate', 'compileStreaming', 'instantiateStreaming']) {
    wrap(/** @type {any} */ (global).WebAssembly, name, finishesInBackground);
  }
  // What a native addon does cannot be watched.
  wrap(process, 'dlopen', (call) => {
    probe.effect(effect.addon);
    return finishesInBackground(call);
  });
}

module.exports = { install };
