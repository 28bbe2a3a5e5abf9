// Node 10, whose rules many articles still teach. It has no promise hooks and hides V8's queue, so
// promise jobs are seen only as they run, and it runs CommonJS alone.
'use strict';

const host = require('./host');
const { emit } = require('./sink');
const tracer = require('./tracer');
const { defineTracer, hookRequire } = require('./loaders');
const { mainPath } = require('./program-files');
const { replaceOnce } = require('./main-program');
const { refuseIfUnsupported } = require('./typescript');
const { events } = require('../events/events.json');

/** @type {Record<number, boolean | undefined>} */
const isPromise = Object.create(null);

/** @type {import('async_hooks').HookCallbacks} */
const promiseJobs = {
  init(id, type, _triggerId, resource) {
    if (type !== 'PROMISE') return;
    isPromise[id] = true;
    // An await makes a chain of promises. Here none names its parent, so all count as one chain.
    if (/** @type {any} */ (resource).isChainedPromise) tracer.promiseChained();
  },
  before(id) {
    if (isPromise[id]) emit(events.microtask_start.code);
  },
  after(id) {
    if (!isPromise[id]) return;
    tracer.finishAwait();
    emit(events.microtask_end.code);
  },
};

function install() {
  const { source, moduleType } = host.settings;
  if (moduleType === 'module' || mainPath.endsWith('.mjs')) host.probe.refuse('runtime.no_modules');
  refuseIfUnsupported(mainPath);
  defineTracer();
  hookRequire();
  if (source !== undefined) {
    replaceOnce(host.requireBuiltin('module'), '_findPath', () => {
      replaceOnce(host.requireBuiltin('fs'), 'readFileSync', () => source);
      return mainPath;
    });
  }
  host.requireBuiltin('async_hooks').createHook(promiseJobs).enable();
}

module.exports = { install };
