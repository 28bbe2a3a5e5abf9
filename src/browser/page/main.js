// Installs the agent in the program's page, and gives the recorder its way in.
'use strict';

const { events, enums } = require('../../events/events.json');
const { TRACER } = require('../../agent/insertions');
const { sites } = require('../../agent/sites');
const tracer = require('../../agent/tracer');
const { wrap } = require('../../agent/wrap');
const awaits = require('./awaits');
const callbacks = require('./callbacks');
const pageConsole = require('./console');
const ending = require('./ending');
const files = require('./files');
const host = require('./host');
const { types, noteProxies } = require('./introspection');
const messages = require('./messages');
const outbox = require('./outbox');
const promiseMethods = require('./promise-methods');
const promises = require('./promises');

const { settings } = host;

/**
 * @param {number} code
 * @param {number} site
 */
function observe(code, site) {
  if (code === events.statement.code) promises.justReturned = null;
  if (code !== events.call.code && code !== events.resume.code) return;
  promises.justReturned = null;
  if (tracer.depth() > 0) return;
  callbacks.enter(code === events.call.code && sites[site].kind === enums.site_kind.script);
  /** @type {import('./callbacks').Callback} */ (callbacks.current()).expectsEntry = false;
}

/** Sees the result of a call. @type {<T>(value: T) => T} */
const got = (value) => {
  if (typeof value === 'object' && value !== null) {
    if (types.isPromise(value)) promises.meet(value);
    else ending.noteResult(value);
  }
  promises.justReturned = null;
  return value;
};

function install() {
  outbox.open(settings);
  outbox.betweenJobs = callbacks.close;
  callbacks.beforeTask = pageConsole.printErrors;
  host.observe = observe;
  // In a classic script, the top level's variables are the window's.
  for (const name of [`${TRACER}f`, `${TRACER}r`]) Object.defineProperty(window, name, { writable: true });
  require('../../agent/function-text').install();
  promiseMethods.install();
  require('./scheduling').install();
  messages.install();
  pageConsole.install();
  wrap(Worker.prototype, 'terminate', (call, worker) => {
    ending.forget(worker);
    return call();
  });
  noteProxies();
  files.page();
}

if (window === window.top && location.href === settings.url) install();

/** What rewritten code calls, with what the recorder calls under `page`. */
module.exports = Object.freeze(Object.assign(tracer.runtime, {
  got,
  enter: awaits.enter,
  activate: (/** @type {number} */ depth) => awaits.activate(depth, tracer.runtime),
  constructorFor: promiseMethods.constructorFor,
  page: {
    html: files.page,
    poll: ending.poll,
    flush() {
      outbox.tick();
      outbox.flush();
    },
    /** @type {typeof files.script} */
    script: (url, path, source) => (messages.workerUrls[url] ? source : files.script(url, path, source)),
  },
}));
