// Tests that the hooks took hold, hides the signs of our start, and installs the rest.
'use strict';

const host = require('./host');
const { events, enums } = require('../events/events.json');

const { probe, settings, requireBuiltin } = host;
const { nodeMajor, isNode10 } = host;

function hideOurStart() {
  for (const [name, value] of Object.entries(settings.environment)) {
    if (value === null) delete process.env[name];
    else process.env[name] = value;
  }
  process.execArgv.length = 0;
  const Module = isNode10 ? requireBuiltin('module') : requireBuiltin('internal/modules/cjs/loader').Module;
  Module.builtinModules = Object.freeze(Module.builtinModules.filter((/** @type {string} */ id) => !id.startsWith('internal/')));
}

/** Whether the counters that the probe reads from V8 follow a real job through the queue. */
function probeSeesMicrotasks() {
  const { enqueueMicrotask, runMicrotasks } = host.internalBinding('task_queue');
  runMicrotasks();
  const base = probe.microtaskCounts();
  /** @type {string[]} */
  const seen = [];
  const look = () => seen.push(probe.microtaskCounts().map((count, i) => count - base[i]).join(''));
  enqueueMicrotask(look);
  look();
  runMicrotasks();
  look();
  return seen.join() === '100,110,111';
}

function startProbe() {
  // V8 would count plain buffers of this size against its heap, and soon collect all of it.
  probe.frames = new SharedArrayBuffer(2 * enums.capacity.frames * Int32Array.BYTES_PER_ELEMENT);
  probe.asleep = new SharedArrayBuffer(enums.capacity.sites);
  probe.share(new Uint8Array(probe.frames), new Uint8Array(probe.asleep));
  if (!isNode10 && !probeSeesMicrotasks()) probe.refuse('runtime.no_microtasks');
  // Each of these must reach the probe's clock.
  Date.now();
  process.hrtime();
  host.timerNow();
  // Node 18 takes over a millisecond to get from the script to the loop, so its timers usually win.
  probe.start(nodeMajor <= 18 ? 1100 : 330);
}

if (nodeMajor < 18 && !isNode10) probe.refuse(`runtime.too_old ${process.versions.node}`);
host.timerNow = isNode10 ? host.internalBinding('timer_wrap').Timer.now : () => host.internalBinding('timers').getLibuvNow();
hideOurStart();
startProbe();

const sink = require('./sink');

const [major, minor, patch] = process.versions.uv.split('.').map((part) => parseInt(part, 10));
sink.emitText(events.runtime.code, process.versions.node, enums.runtime.node, (major << 16) | (minor << 8) | patch, isNode10 ? 1 : 0);

require('./function-text').install();
require('./async').install();
require('./timers').install();
if (isNode10) {
  require('./node10').install();
} else {
  require('./stack-traces').install();
  require('./loaders').install();
  require('./promises').install();
}
require('./process-events').install();
require('./blocking').install();
