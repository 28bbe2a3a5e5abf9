// Reports when timers are due, and when they or immediates are cleared, refreshed or unreferenced.
'use strict';

const { probe, requireBuiltin, timerNow, isNode10 } = require('./host');
const { emit, defer, runDeferred } = require('./sink');
const { follow } = require('./wrap');
const { events } = require('../events/events.json');

/** Node 10 keeps the fraction of a delay, and so waits for the next whole millisecond. */
const wholeMilliseconds = isNode10 ? Math.ceil : Math.trunc;

/** With more than this many, not every callback is followed by a look at all of them. */
const FEW = 8;

/** @typedef {{ resource: any, isTimer: boolean, start: number, referenced: boolean }} Watched */
/** @type {Map<number, Watched>} */
const watched = new Map();
const watchedAs = watched.get.bind(watched);
const keep = watched.set.bind(watched);
const drop = watched.delete.bind(watched);
const forEachWatched = watched.forEach.bind(watched);
let watchedCount = 0;
let callbacksSinceSweep = 0;

/** What to add to Node's timer times to get libuv's. */
let timerBase = 0;
/** @type {symbol} */
let REFERENCED;
/** @type {symbol} */
let ASYNC_ID;

/** @param {number} id */
function forget(id) {
  drop(id);
  watchedCount--;
}

/**
 * Reports whatever has happened to one timer or immediate since the last look.
 * @param {number} id
 */
function look(id) {
  const entry = watchedAs(id);
  if (entry === undefined) return;
  const { resource } = entry;
  if (resource._destroyed || resource._idleTimeout === -1) {
    forget(id);
    emit(events.cancel.code, id);
    return;
  }
  // Node 10 unreferences a timer by moving it to a handle of its own.
  if ((isNode10 ? !resource._handle : Boolean(resource[REFERENCED])) !== entry.referenced) {
    entry.referenced = !entry.referenced;
    emit(events.reference.code, id, entry.referenced ? 1 : 0);
  }
  if (entry.isTimer && resource._idleStart !== entry.start && resource._idleStart !== null) {
    entry.start = resource._idleStart;
    const delay = wholeMilliseconds(resource._idleTimeout);
    emit(events.timer.code, id, timerBase + entry.start + delay, delay, resource._repeat ? 1 : 0);
  }
}

/** @type {(entry: Watched, id: number) => void} */
const lookAtEntry = (_entry, id) => look(id);

let newestId = 0;
const lookAtNewest = () => look(newestId);

/**
 * @param {number} id
 * @param {any} resource
 * @param {boolean} isTimer
 */
function watch(id, resource, isTimer) {
  keep(id, { resource, isTimer, start: -1, referenced: true });
  watchedCount++;
  if (!isTimer) return;
  // Node announces a timer before it reads the clock for it.
  newestId = id;
  defer(lookAtNewest);
}

/** @param {any} resource whose callback has just run */
function willRunAgain(resource) {
  return !resource._destroyed && Boolean(resource._repeat || resource._idleNext);
}

/** @param {number} id */
function afterCallback(id) {
  const entry = watchedAs(id);
  if (entry !== undefined && !willRunAgain(entry.resource)) {
    forget(id);
  } else if (entry !== undefined) {
    if (entry.resource._handle) entry.resource._idleStart = timerNow();
    entry.start = -1; // it runs again, even if the clock has not moved
    look(id);
  }
  // Node's own modules can clear timers without passing our wrappers.
  if (watchedCount > 0 && (watchedCount <= FEW || ++callbacksSinceSweep > 4 * watchedCount)) {
    callbacksSinceSweep = 0;
    forEachWatched(lookAtEntry);
  }
}

/** @param {any} target A timer, an immediate, or the number that a timer converts to. */
function lookAt(target) {
  runDeferred();
  if (typeof target === 'number' || typeof target === 'string') look(+target);
  else if (typeof target === 'object' && target !== null) look(target[ASYNC_ID]);
}

function install() {
  const timers = requireBuiltin('timers');
  const internal = requireBuiltin('internal/timers');
  ({ kRefed: REFERENCED, async_id_symbol: ASYNC_ID } = internal);
  timerBase = -timerNow() + probe.loopTime();

  for (const name of ['clearTimeout', 'clearInterval', 'clearImmediate']) {
    follow(timers, name, (_receiver, target) => lookAt(target));
    /** @type {any} */ (global)[name] = timers[name];
  }
  for (const { prototype } of [internal.Timeout, internal.Immediate].filter(Boolean)) {
    for (const name of ['ref', 'unref', 'refresh', 'close', /** @type {any} */ (Symbol).dispose]) {
      follow(prototype, name, lookAt);
    }
  }
}

module.exports = { install, watch, afterCallback, someAreSet: () => watchedCount > 0 };
