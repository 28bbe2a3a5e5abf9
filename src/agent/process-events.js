// Reports what Node tells `process`: uncaught errors, unhandled rejections and the end of the loop.
'use strict';

const { restoreMessage } = require('./error-messages');
const host = require('./host');
const sink = require('./sink');
const tracer = require('./tracer');
const { preview } = require('./preview');
const { idOf } = require('./promise-marks');
const { Sketch } = require('./sketch');
const { wrap } = require('./wrap');
const { events } = require('../events/events.json');

const { probe } = host;
const realProcess = /** @type {any} */ (process);
const realGlobal = /** @type {any} */ (global);
const { isPromise } = require('./introspection').types;
/** The first event that Node emits for an uncaught error. */
const UNCAUGHT = host.isNode10 ? 'uncaughtException' : 'uncaughtExceptionMonitor';
const ERROR_LENGTH = 300;

/** The last promise reported as unhandled, which a fatal error that follows is about. */
let unhandledPromise = 0;

/**
 * @param {unknown} name
 * @param {any[]} args The event's name, then its arguments.
 */
function noteEventFromNode(name, args) {
  if (name === UNCAUGHT) {
    const fromPromise = args[2] === 'unhandledRejection';
    tracer.unwindTo(0, true);
    const text = preview(restoreMessage(args[1]), new Sketch(ERROR_LENGTH));
    sink.emitText(events.uncaught.code, text, fromPromise ? 1 : 0, fromPromise ? unhandledPromise : 0);
  } else if (name === 'unhandledRejection' && isPromise(args[2]) && !host.isNode10) {
    unhandledPromise = idOf(args[2]);
    sink.emit(events.unhandled.code, unhandledPromise);
  } else if (name === 'beforeExit') {
    probe.leaveLoop();
  }
}

/** Node 20 and later keep the exit code in shared memory, except that of a top-level await which never settled. */
function watchExitCode() {
  if (host.nodeMajor < 20) return;
  const { privateSymbols, constants, getPromiseDetails } = host.internalBinding('util');
  const entryKey = privateSymbols.entry_point_promise_private_symbol;
  const entry = entryKey && realGlobal[entryKey];
  if (entry && getPromiseDetails(entry)[0] !== constants.kFulfilled) return;
  probe.watchExitCode(realProcess[privateSymbols.exit_info_private_symbol], constants.kExitCode);
}

/**
 * @param {() => boolean} call
 * @param {unknown} receiver
 * @param {any[]} args
 */
function aroundEmit(call, receiver, args) {
  const name = args[0];
  if (receiver !== realProcess || typeof name !== 'string') return call();
  tracer.finishAwait();
  if (tracer.depth() === 0 || name === UNCAUGHT) noteEventFromNode(name, args);
  const isExit = name === 'exit' && realProcess._exiting;
  if (isExit) probe.exiting();
  sink.emit(events.process_event.code, sink.intern(name));
  try {
    return call();
  } finally {
    tracer.finishAwait();
    sink.emit(events.process_event_end.code);
    if (isExit) watchExitCode();
  }
}

function install() {
  wrap(Object.getPrototypeOf(process), 'emit', aroundEmit);
}

module.exports = { install };
