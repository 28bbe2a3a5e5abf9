// Reports Node's async resources: ticks, timers, immediates, queueMicrotask jobs, handles and requests.
'use strict';

const { probe, requireBuiltin, isNode10 } = require('./host');
const { emit, emitOne, intern } = require('./sink');
const tracer = require('./tracer');
const origins = require('./origin');
const timers = require('./timers');
const { events, enums } = require('../events/events.json');

const RESOURCE = events.resource.code;
const BEFORE = events.before.code;
const AFTER = events.after.code;

/**
 * The resources that Node keeps in JavaScript, and the calls that make them directly.
 * @type {Record<string, Record<string, boolean> | undefined>}
 */
const SCHEDULED_BY = Object.setPrototypeOf({
  TickObject: { __proto__: null, nextTick: true },
  Microtask: { __proto__: null, queueMicrotask: true },
  Immediate: { __proto__: null, setImmediate: true },
  Timeout: { __proto__: null, setTimeout: true, setInterval: true },
}, null);

/** @type {Record<string, boolean | undefined>} */
const SLOW_BY_DESIGN = Object.create(null);
for (const work of ['PBKDF2', 'SCRYPT', 'ARGON2', 'DERIVEBITS', 'KEYPAIRGEN', 'RANDOMPRIME', 'CHECKPRIME', 'SIGN']) {
  SLOW_BY_DESIGN[`${work}REQUEST`] = true;
}

/** @param {string} file */
function implementsScheduling(file) {
  return file === 'node:timers' || file === 'node:internal/timers' || file === 'node:timers/promises' ||
    file === 'node:internal/process/task_queues';
}

/** @param {string} type */
function whoScheduled(type) {
  const direct = SCHEDULED_BY[type];
  const method = origins.calledMethod();
  if (direct !== undefined && direct[method] === true) return origins.answer(enums.origin.program, method);
  if (type === 'TickObject' && origins.isConsoleCall()) return origins.answer(enums.origin.console, method);
  return origins.fromStack(implementsScheduling);
}

/** @type {Record<number, boolean | undefined>} */
const runningWorkers = Object.create(null);

/** @type {Function} */
let AsyncResource;

/**
 * @param {number} id
 * @param {string} type
 * @param {number} _triggerId
 * @param {any} resource
 */
function init(id, type, _triggerId, resource) {
  // Promises come here only while the program has hooks of its own.
  if (type === 'PROMISE') return;
  // Node 10 has a handle for each list of timers. It is no business of the program's.
  if (type === 'TIMERWRAP') {
    probe.announce(id);
    return;
  }
  tracer.finishAwait();
  const { origin, api } = whoScheduled(type);
  emit(RESOURCE, id, intern(type), origin, api);
  if (type === 'Timeout' || type === 'Immediate') {
    timers.watch(id, resource, type === 'Timeout');
  } else if (type === 'WORKER') {
    runningWorkers[id] = true;
    probe.followRealTime(1);
  } else if (SCHEDULED_BY[type] === undefined && origin !== enums.origin.console && !(resource instanceof AsyncResource)) {
    probe.announce(id);
    if (SLOW_BY_DESIGN[type]) probe.expectSlowJob();
    if (type === 'PROCESSWRAP') probe.expectChild();
    if (type === 'GETADDRINFOREQWRAP' || type === 'GETNAMEINFOREQWRAP') probe.expectLookUp();
  }
}

/** The ids of the callbacks that are running, and the depth of the program's stack under each. */
const open = { count: 0, ids: new Float64Array(enums.capacity.frames), depths: new Int32Array(enums.capacity.frames) };

/** @param {number} id */
function before(id) {
  tracer.finishAwait();
  open.ids[open.count] = id;
  open.depths[open.count++] = tracer.depth();
  emitOne(BEFORE, id);
  if (runningWorkers[id] === true) {
    runningWorkers[id] = false;
    probe.followRealTime(-1);
  }
}

/** @param {number} id */
function after(id) {
  if (open.count === 0 || open.ids[open.count - 1] !== id) return;
  tracer.finishAwait();
  tracer.unwindTo(open.depths[--open.count], true);
  timers.afterCallback(id);
  emitOne(AFTER, id);
}

function install() {
  const asyncHooks = requireBuiltin('async_hooks');
  ({ AsyncResource } = asyncHooks);
  // An async hook would also track promises, and put symbols on them that console.log prints.
  const promiseHooks = isNode10 ? {} : requireBuiltin('internal/promise_hooks');
  const { createHook } = promiseHooks;
  promiseHooks.createHook = () => undefined;
  asyncHooks.createHook({ init, before, after }).enable();
  promiseHooks.createHook = createHook;
}

module.exports = { install };
