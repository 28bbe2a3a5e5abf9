// Tells whose code made the call that is scheduling something right now, and what that call was.
'use strict';

const { intern } = require('./sink');
const tracer = require('./tracer');
const { callSites } = require('./stack-traces');
const { origin } = require('../events/events.json').enums;

/** Enough for the deepest of Node's own calls between a public function and a hook. */
const FRAMES_TO_SEARCH = 24;

const startsWith = Function.prototype.call.bind(String.prototype.startsWith);
const includes = Function.prototype.call.bind(String.prototype.includes);
const slice = Function.prototype.call.bind(String.prototype.slice);
const lastIndexOf = Function.prototype.call.bind(String.prototype.lastIndexOf);

/** The answer of the last question: one object, since this is asked for every job. */
const found = { origin: 0, api: 0 };

/**
 * @param {number} who
 * @param {string} api
 */
function answer(who, api) {
  found.origin = who;
  found.api = intern(api);
  return found;
}

/** @type {Record<string, string | undefined>} */
const methods = Object.create(null);

/** The last name in the callee of the program's current call: "then" for `a.b.then(…)`. */
function calledMethod() {
  const callee = tracer.currentSiteName();
  return methods[callee] || (methods[callee] = slice(callee, lastIndexOf(callee, '.') + 1));
}

function isConsoleCall() {
  return startsWith(tracer.currentSiteName(), 'console.');
}

/** @param {NodeJS.CallSite} site */
function belongsToHooks(site) {
  const file = site.getFileName();
  return file === 'node:internal/async_hooks' || file === 'node:internal/promise_hooks' || file === 'node:async_hooks';
}

/**
 * Reads V8's stack, which is slow; the callers know the common cases by the program's call site.
 * @param {(file: string) => boolean} isTheApi Whether a file of Node's only implements the call.
 */
function fromStack(isTheApi) {
  const sites = callSites(FRAMES_TO_SEARCH);
  let direct = true;
  let inNode = false;
  let api = '';
  for (let i = 0; i < sites.length; i++) {
    const site = sites[i];
    // Below the function that drains the queues lies nothing that made this call.
    if (site.isAsync() || site.getFunctionName() === 'processTicksAndRejections') break;
    if (belongsToHooks(site)) continue;
    const file = site.getFileName() || '';
    if (file !== '' && !startsWith(file, 'node:')) {
      const isLibrary = includes(file, '/node_modules/');
      if (!direct) return answer(origin.node, isLibrary ? api : calledMethod());
      return answer(isLibrary ? origin.library : origin.program, api);
    }
    if (file === 'node:internal/console/constructor') return answer(origin.console, '');
    if (file !== '' && !isTheApi(file)) direct = false;
    // A built-in such as a generator's `next` says less than the function of Node's that it entered.
    inNode = inNode || file !== '';
    if (file !== '' || !inNode) api = site.getFunctionName() || api;
  }
  return direct ? answer(origin.engine, api) : answer(origin.node, tracer.depth() > 0 ? calledMethod() : '');
}

module.exports = { answer, calledMethod, isConsoleCall, fromStack };
