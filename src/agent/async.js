// Reports Node's async resources: ticks, timers, immediates, queueMicrotask jobs, handles and requests.
'use strict';

const { probe, requireBuiltin, isNode10 } = require('./host');
const { noteJob } = require('./inlining');
const { emit, emitOne, intern } = require('./sink');
const { beforeEffect, depth, unwindTo } = require('./tracer');
const { calledMethod, fromStack } = require('./origin');
const timers = require('./timers');
const { events, enums } = require('../events/events.json');

const RESOURCE = events.resource.code;
const BEFORE = events.before.code;
const AFTER = events.after.code;

const { program: PROGRAM, console: CONSOLE } = enums.origin;

/** @type {Record<string, boolean | undefined>} */
const SLOW_BY_DESIGN = Object.create(null);
for (const work of ['PBKDF2', 'SCRYPT', 'ARGON2', 'DERIVEBITS', 'KEYPAIRGEN', 'RANDOMPRIME', 'CHECKPRIME', 'SIGN']) {
  SLOW_BY_DESIGN[`${work}REQUEST`] = true;
}

/**
 * @param {number} id
 * @param {string} type
 * @returns {number} its origin
 */
function report(id, type) {
  const { makes, isConsole, api } = calledMethod();
  const origin = makes === type ? PROGRAM : CONSOLE;
  if (origin === PROGRAM || (isConsole && type === 'TickObject')) {
    emit(RESOURCE, id, intern(type), origin, api);
    return origin;
  }
  const found = fromStack(type, init);
  emit(RESOURCE, id, intern(type), found.origin, found.api);
  return found.origin;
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
  beforeEffect();
  noteJob();
  const origin = report(id, type);
  if (type === 'TickObject' || type === 'Microtask') return;
  if (type === 'Timeout' || type === 'Immediate') {
    timers.watch(id, resource, type === 'Timeout');
  } else if (type === 'WORKER') {
    runningWorkers[id] = true;
    probe.followRealTime(1);
  } else if (origin !== CONSOLE && !(resource instanceof AsyncResource)) {
    probe.announce(id);
    if (SLOW_BY_DESIGN[type]) probe.expectSlowJob();
    if (type === 'PROCESSWRAP') probe.expectChild();
    if (type === 'GETADDRINFOREQWRAP' || type === 'GETNAMEINFOREQWRAP') probe.expectLookUp();
  }
}

/**
 * The callbacks that are running: two numbers for each, its id and the depth of the program's stack under it.
 * @type {Record<number, number>}
 */
const open = Object.create(null);
let openEnd = 0;

/** @param {number} id */
function before(id) {
  beforeEffect();
  open[openEnd++] = id;
  open[openEnd++] = depth();
  emitOne(BEFORE, id);
  if (runningWorkers[id] === true) {
    runningWorkers[id] = false;
    probe.followRealTime(-1);
  }
}

/** @param {number} id */
function after(id) {
  if (openEnd === 0 || open[openEnd - 2] !== id) return;
  beforeEffect();
  unwindTo(open[openEnd - 1], true);
  openEnd -= 2;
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
