// Preloaded into plain Node: at each console.log, notes V8's stack and the real queues' lengths.
'use strict';

const { createHook } = require('async_hooks');
const { writeFileSync } = require('fs');
const { format } = require('util');
const { promiseHooks } = require('v8');

const observations = [];
const ticks = new Set();
const immediates = new Map();
const microtasks = new Set();
let jobsStarted = 0;
let marking = false;

createHook({
  init(id, type, _trigger, resource) {
    if (type === 'TickObject' && programCalledNextTick()) ticks.add(id);
    if (type === 'Immediate') immediates.set(id, resource);
    if (type === 'Microtask' && !marking) microtasks.add(id);
  },
  before(id) {
    ticks.delete(id);
    immediates.delete(id);
    if (microtasks.delete(id)) jobsStarted++;
  },
}).enable();
promiseHooks.onBefore(() => jobsStarted++);

function callSites() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_, sites) => sites, stackTraceLimit: Infinity });
  const sites = new Error().stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return sites.filter((site) => !site.isAsync());
}

function isProgram(site) {
  return site.getFileName() === process.argv[1];
}

/** Node's own ticks are housekeeping, which the queues do not count. */
function programCalledNextTick() {
  const sites = callSites();
  return isProgram(sites[sites.findIndex((site) => site.getFunctionName() === 'nextTick') + 1]);
}

function programLines() {
  return callSites().filter(isProgram).map((site) => site.getLineNumber());
}

console.log = (...args) => {
  const check = [...immediates.values()].filter((immediate) => !immediate._destroyed).length;
  const observation = { text: `${format(...args)}\n`, lines: programLines(), nextTick: ticks.size, promise: null, check };
  observations.push(observation);
  // The jobs that start before one queued now are those that were in V8's queue.
  const startedBefore = jobsStarted;
  marking = true;
  queueMicrotask(() => (observation.promise = jobsStarted - startedBefore));
  marking = false;
};

process.on('exit', () => writeFileSync(`${process.argv[1]}.json`, JSON.stringify(observations)));
