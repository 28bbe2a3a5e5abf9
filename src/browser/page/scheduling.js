// Reports timers, animation frames, idle callbacks and observers.
'use strict';

const { events, enums } = require('../../events/events.json');
const { intern } = require('../../agent/sink');
const { wrap } = require('../../agent/wrap');
const callbacks = require('./callbacks');
const { wrapConstructor } = require('./constructors');
const outbox = require('./outbox');

const { put, tick } = outbox;
const { floor, max } = Math;
const globalEval = eval;

/** From the HTML standard's timer initialisation steps. */
const MAX_UNCLAMPED_NESTING = 5;
const CLAMPED_MS = 4;

let pending = 0;

/** The callbacks of one family that have yet to run, by the handle that the program holds. */
class Family {
  /** @param {string[]} cancellers */
  constructor(cancellers) {
    /** @type {Record<number, number | undefined>} */
    this.ids = Object.create(null);
    for (const name of cancellers) {
      wrap(window, name, (call, _receiver, args) => {
        const handle = (args[0] = args[0] | 0);
        const id = this.ids[handle];
        if (this.remove(handle)) put(events.cancel.code, [/** @type {number} */ (id)]);
        return call();
      });
    }
  }

  /**
   * @param {number} handle
   * @param {number} id
   */
  add(handle, id) {
    this.ids[handle] = id;
    pending++;
    return handle;
  }

  /** @param {number} handle */
  remove(handle) {
    if (this.ids[handle] === undefined) return false;
    delete this.ids[handle];
    pending--;
    return true;
  }
}

/**
 * @param {Family} timers
 * @param {string} api
 * @param {boolean} repeats
 */
function wrapTimer(timers, api, repeats) {
  wrap(window, api, (call, _receiver, args) => {
    if (args.length === 0) return call();
    const code = typeof args[0] === 'function' ? '' : `${args[0]}`;
    const handler = typeof args[0] === 'function' ? args[0] : () => globalEval(code);
    const asked = (args[1] = max(args[1] | 0, 0));
    callbacks.enter();
    const id = callbacks.announce('Timeout', api);
    let nesting = callbacks.timerNesting;
    let due = 0;

    /** @param {number} from */
    function arm(from) {
      const delay = nesting++ > MAX_UNCLAMPED_NESTING ? max(asked, CLAMPED_MS) : asked;
      if (delay !== asked) put(events.clamp.code, [id]);
      // An interval keeps to its first rhythm, and leaves out the beats that it has missed.
      due = due === 0 || delay === 0 ? from + delay : due + delay * (1 + floor(max(from - due, 0) / delay));
      put(events.timer.code, [id, floor(due), delay, Number(repeats)]);
    }

    args[0] = function () {
      const callback = callbacks.startTask(id, enums.phase.task);
      const began = tick();
      callbacks.timerNesting = nesting;
      if (!repeats) timers.remove(handle);
      try {
        callbacks.run(callback, handler, this, arguments);
      } finally {
        if (timers.ids[handle] !== undefined) arm(began);
      }
    };
    const handle = timers.add(call(), id);
    arm(tick());
    return handle;
  });
}

/** The time of the newest animation frame, which all its callbacks share. @type {unknown} */
let frameKey;

/**
 * @param {Family} family
 * @param {string} api
 * @param {string} type
 * @param {number} phase
 */
function wrapRequest(family, api, type, phase) {
  wrap(window, api, (call, _receiver, args) => {
    const handler = args[0];
    if (typeof handler !== 'function') return call();
    args[0] = function () {
      family.remove(handle);
      const key = phase === enums.phase.render ? (frameKey = arguments[0]) : undefined;
      callbacks.run(callbacks.startTask(id, phase, key), handler, this, arguments);
    };
    const handle = call();
    callbacks.enter();
    const id = callbacks.announce(type, api);
    return family.add(handle, id);
  });
}

/**
 * @param {string} api
 * @param {() => import('./callbacks').Callback} start
 */
function wrapObserver(api, start) {
  wrapConstructor(api, (construct, args) => {
    const handler = args[0];
    if (typeof handler !== 'function') return construct();
    // A job that is dated later can use only the names that were reported before it.
    intern(api);
    intern('Microtask');
    args[0] = function () {
      callbacks.run(start(), handler, this, arguments);
    };
    return construct();
  });
}

function startMutationObserver() {
  let id = 0;
  const callback = callbacks.startMicrotask((place) => {
    id = callbacks.announce('Microtask', 'MutationObserver', place);
    outbox.insert(place, events.microtask_queued.code);
  });
  put(events.before.code, [id]);
  return callback;
}

function install() {
  const timers = new Family(['clearTimeout', 'clearInterval']);
  wrapTimer(timers, 'setTimeout', false);
  wrapTimer(timers, 'setInterval', true);
  wrapRequest(new Family(['cancelAnimationFrame']), 'requestAnimationFrame', 'PageFrame', enums.phase.render);
  wrapRequest(new Family(['cancelIdleCallback']), 'requestIdleCallback', 'PageIdle', enums.phase.idle);
  wrapObserver('MutationObserver', startMutationObserver);
  wrapObserver('ResizeObserver', () =>
    callbacks.startTask(() => callbacks.announce('PageEvent', 'ResizeObserver'), enums.phase.render, frameKey));
  wrapObserver('IntersectionObserver', () =>
    callbacks.startTask(() => callbacks.announce('PageEvent', 'IntersectionObserver'), enums.phase.task));
}

module.exports = { install, pending: () => pending };
