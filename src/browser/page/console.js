// Reports what the page's console would show: the program's messages, and its uncaught errors.
'use strict';

const { events, enums } = require('../../events/events.json');
const { restoreMessage } = require('../../agent/error-messages');
const { preview } = require('../../agent/preview');
const { Sketch } = require('../../agent/sketch');
const tracer = require('../../agent/tracer');
const { wrap } = require('../../agent/wrap');
const callbacks = require('./callbacks');
const files = require('./files');
const outbox = require('./outbox');
const promises = require('./promises');

const { stdout: STDOUT, stderr: STDERR } = enums.stream;
const VALUE_LENGTH = 2000;
const ERROR_LENGTH = 300;

/** @param {unknown} value */
const show = (value) => (typeof value === 'string' ? value : preview(value, new Sketch(VALUE_LENGTH)));

/** @type {Record<string, ((value: any) => string) | undefined>} */
const FORMATS = {
  s: show, o: show, O: show, c: () => '',
  d: (value) => `${parseInt(show(value), 10)}`,
  i: (value) => `${parseInt(show(value), 10)}`,
  f: (value) => `${parseFloat(show(value))}`,
};

/** @param {unknown[]} args */
function format(args) {
  const first = args.length > 0 ? show(args[0]) : '';
  if (args.length <= 1) return first;
  let text = '';
  let used = 1;
  for (let i = 0; i < first.length; i++) {
    const isEscape = first[i] === '%' && typeof args[0] === 'string';
    const convert = isEscape && used < args.length ? FORMATS[first[i + 1]] : undefined;
    text += convert !== undefined ? convert(args[used++]) : first[i];
    if (convert !== undefined || (isEscape && first[i + 1] === '%')) i++;
  }
  while (used < args.length) text += ` ${show(args[used++])}`;
  return text;
}

/**
 * @param {number} stream
 * @param {string} text
 */
function print(stream, text) {
  callbacks.enter();
  outbox.tick();
  outbox.put(events.output.code, [stream, 0], `${text}\n`);
  if (tracer.depth() === 0) /** @type {import('./callbacks').Callback} */ (callbacks.current()).expectsEntry = false;
}

/** @type {Record<string, number | undefined>} */
const counts = Object.create(null);
/** @type {Record<string, number | undefined>} */
const stopwatches = Object.create(null);

/** @param {string} label */
function printTime(label) {
  const began = stopwatches[label];
  if (began !== undefined) print(STDOUT, `${label}: ${(outbox.now() - began).toFixed(1)} ms`);
}

/** The methods that take a label. @type {Record<string, (label: string) => void>} */
const LABELLED = {
  count: (label) => print(STDOUT, `${label}: ${(counts[label] = (counts[label] || 0) + 1)}`),
  countReset: (label) => void delete counts[label],
  time: (label) => void (stopwatches[label] = outbox.now()),
  timeLog: printTime,
  timeEnd(label) {
    printTime(label);
    delete stopwatches[label];
  },
};

/** Errors that the console shows unless a listener prevents it. @type {{event: Event, text: string}[]} */
let unprinted = [];

/** Prints those whose listeners have all run. */
function printErrors() {
  const errors = unprinted;
  unprinted = [];
  for (let i = 0; i < errors.length; i++) {
    const { event, text } = errors[i];
    if (event.eventPhase !== 0) unprinted[unprinted.length] = errors[i];
    else if (!event.defaultPrevented) outbox.put(events.output.code, [STDERR, 1], `${text}\n`);
  }
}

/**
 * @param {Event} event
 * @param {string} text
 * @param {number} [promise] the id of the one that was rejected
 */
function reportUncaught(event, text, promise = undefined) {
  outbox.put(events.uncaught.code, [Number(promise !== undefined), promise || 0], text);
  unprinted[unprinted.length] = { event, text: `Uncaught ${promise === undefined ? '' : '(in promise) '}${text}` };
}

/** @param {ErrorEvent} event */
function onError(event) {
  if (!event.isTrusted || event.target !== window) return;
  // A listener that the program's own call set off has thrown; that call goes on.
  const callback = callbacks.current();
  if (callback !== null && !callback.wrapped && !files.isCalledFromProgram()) tracer.unwindTo(0, true);
  files.noteError(event);
  reportUncaught(event, event.error === null ? event.message : preview(restoreMessage(event.error), new Sketch(ERROR_LENGTH)));
}

/** @param {PromiseRejectionEvent} event */
function onUnhandledRejection(event) {
  if (!event.isTrusted) return;
  const id = promises.known(event.promise)?.id || 0;
  outbox.tick();
  outbox.put(events.unhandled.code, [id]);
  reportUncaught(event, preview(restoreMessage(event.reason), new Sketch(ERROR_LENGTH)), id);
}

function install() {
  for (const name of ['log', 'info', 'debug', 'dir', 'table', 'group', 'groupCollapsed', 'warn', 'error', 'trace']) {
    const stream = name === 'warn' || name === 'error' || name === 'trace' ? STDERR : STDOUT;
    wrap(console, name, (_call, _receiver, args) => print(stream, format(args)));
  }
  for (const [name, method] of Object.entries(LABELLED)) {
    wrap(console, name, (_call, _receiver, args) => method(args[0] === undefined ? 'default' : show(args[0])));
  }
  wrap(console, 'assert', (_call, _receiver, args) => {
    if (!args[0]) print(STDERR, `Assertion failed: ${format(args.slice(1)) || 'console.assert'}`);
  });
  window.addEventListener('error', onError);
  window.addEventListener('unhandledrejection', onUnhandledRejection);
}

module.exports = { install, printErrors };
