// Reports the callbacks that the browser enters, and the part of its loop that each belongs to.
'use strict';

const { events, enums } = require('../../events/events.json');
const { intern } = require('../../agent/sink');
const tracer = require('../../agent/tracer');
const outbox = require('./outbox');

const { put, tick } = outbox;
const { apply } = Reflect;
const currentEvent = /** @type {any} */ (Object.getOwnPropertyDescriptor(window, 'event')).get.bind(window);

/** Events that the browser sends while it updates the rendering. */
const RENDER_EVENT = /^(scroll|scrollend|resize|fullscreenchange|(animation|transition)[a-z]+)$/;

/**
 * @typedef {object} Callback
 * @property {number} id of its resource; 0 for a microtask or a script
 * @property {boolean} isMicrotask
 * @property {boolean} wrapped One of our wrappers is running it, and all that is entered is its own.
 * @property {boolean} expectsEntry The next function that is entered is its own.
 * @property {unknown} [subject] for whoever started it
 */

/** @type {Callback | null} */
let current = null;
let resourceCount = 0;
let turn = 0;
/** What tells the task or frame that is under way from the next. @type {unknown} */
let turnKey;

const callbacks = {
  /** Counts callbacks, so that a quiet stretch can be told. */
  started: 0,
  /** How many timers deep the running task is. */
  timerNesting: 0,
  /** The queued message that an event delivers, or 0. @type {(event: Event) => number} */
  messageFor: () => 0,
  /** Called as each task begins. */
  beforeTask() {},
  current: () => current,
  announce, close, startTask, startMicrotask, startBrowserTask, enter, run,
};

/**
 * @param {string} type see src/model/resources.c
 * @param {string} api
 * @param {number} [place] where it belongs among the held events
 * @returns {number} the new resource's id
 */
function announce(type, api, place = undefined) {
  const fields = [++resourceCount, intern(type), enums.origin.program, intern(api)];
  if (place === undefined) put(events.resource.code, fields);
  else outbox.insert(place, events.resource.code, fields);
  return fields[0];
}

/** Ends the running callback, if there is one. */
function close() {
  tracer.finishAwait();
  tracer.unwindTo(0, true);
  if (current === null) return;
  const { id, isMicrotask } = current;
  current = null;
  tick();
  if (isMicrotask) put(events.microtask_end.code);
  else if (id !== 0) put(events.after.code, [id]);
}

/**
 * @param {number} id
 * @param {boolean} isMicrotask
 */
function open(id, isMicrotask) {
  callbacks.started++;
  return (current = /** @type {Callback} */ ({ id, isMicrotask, wrapped: false, expectsEntry: true }));
}

/**
 * @param {number} phase
 * @param {unknown} [key] Callbacks in a row with one key share a turn of the loop.
 */
function enterPhase(phase, key = undefined) {
  close();
  tick();
  if (key !== undefined && key === turnKey) return;
  callbacks.beforeTask();
  turnKey = key;
  callbacks.timerNesting = 0;
  put(events.phase.code, [phase, ++turn]);
}

/**
 * @param {number | (() => number)} resource its id, or what announces it
 * @param {number} phase
 * @param {unknown} [key]
 */
function startTask(resource, phase, key = undefined) {
  enterPhase(phase, key);
  const id = typeof resource === 'number' ? resource : resource();
  put(events.before.code, [id]);
  return open(id, false);
}

/**
 * A task that ran none of the program's code has queued the microtask that is running.
 * @param {number} id 0 if nothing is known of it
 * @param {() => void} reportQueued
 */
function startBrowserTask(id, reportQueued) {
  startTask(id || (() => announce('PageEvent', '')), enums.phase.task);
  reportQueued();
  outbox.beginDrain();
}

/**
 * @param {((place: number) => void) | null} reportQueued null if its place in the queue was reported
 * @param {number} [code] of the event that names it
 * @param {number} [id]
 */
function startMicrotask(reportQueued, code = 0, id = 0) {
  close();
  if (reportQueued !== null && outbox.draining) {
    reportQueued(outbox.queuedAt());
  } else if (reportQueued !== null) {
    startBrowserTask(0, () => reportQueued(outbox.end()));
    close();
  }
  put(events.microtask_start.code);
  if (code !== 0) put(code, [id]);
  return open(0, true);
}

/** @param {Event} event */
function startListener(event) {
  const resource = () => callbacks.messageFor(event) || announce('PageEvent', event.type);
  const phase = RENDER_EVENT.test(event.type) ? enums.phase.render : enums.phase.task;
  // The browser reports an error at once, from the task that threw it.
  startTask(resource, phase, event.type === 'error' && event.target === window ? turnKey : event);
  turnKey = event;
}

/**
 * Code of the program's is about to run. Unless a callback accounts for that, this starts one.
 * @param {boolean} [isScript]
 */
function enter(isScript = false) {
  tracer.finishAwait();
  if (tracer.depth() > 0 || (current !== null && (current.wrapped || current.expectsEntry))) return;
  const event = currentEvent();
  if (outbox.draining) {
    startMicrotask((place) => outbox.insert(place, events.microtask_queued.code));
  } else if (isScript) {
    if (turn > 0) enterPhase(enums.phase.task);
    else close();
    tick();
    open(0, false);
  } else if (event !== undefined) {
    startListener(event);
  } else {
    startTask(() => announce('PageEvent', ''), enums.phase.task);
  }
}

/**
 * @param {Callback} callback just started
 * @param {Function} handler
 * @param {unknown} receiver
 * @param {ArrayLike<unknown>} args
 */
function run(callback, handler, receiver, args) {
  callback.wrapped = true;
  try {
    return apply(handler, receiver, args);
  } finally {
    tracer.finishAwait();
    tracer.unwindTo(0, true);
    callback.wrapped = callback.expectsEntry = false;
  }
}

module.exports = callbacks;
