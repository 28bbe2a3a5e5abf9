// Decides when the page is ready for a click, and when its run is over. A page never says so itself.
'use strict';

const callbacks = require('./callbacks');
const { printErrors } = require('./console');
const { unreadable } = require('./files');
const { settings } = require('./host');
const { inheritsFrom } = require('./introspection');
const messages = require('./messages');
const outbox = require('./outbox');
const promises = require('./promises');
const scheduling = require('./scheduling');

/** How long to wait for something that may never come, such as a worker's next message. */
const PATIENCE_MS = 2000;
/** A page that never comes to rest gets each click after this long. */
const CLICK_AFTER_MS = 1000;

const { stringify } = JSON;
const requestFrame = requestAnimationFrame.bind(window);
const setTimer = setTimeout.bind(window);
const isTarget = inheritsFrom(EventTarget.prototype);
const isPassive = inheritsFrom(Node.prototype, Window.prototype, MessagePort.prototype);
const loads = inheritsFrom(HTMLImageElement.prototype, HTMLScriptElement.prototype, HTMLIFrameElement.prototype);

/** Objects that may send an event at a time of their own: workers, sockets, readers and the like. */
const senders = new Set();
let startedSeen = -1;
let quietSince = 0;
/** The count of callbacks at which a frame, and a task after it, last passed with none. */
let confirmed = -1;
let confirming = false;
let clicksSent = 0;
let readySince = 0;

/** @param {object} value what a call has given the program */
function noteResult(value) {
  if (isTarget(value) && (!isPassive(value) || loads(value))) senders.add(value);
}

function isAnimating() {
  return document.getAnimations().some(({ playState, effect }) =>
    playState === 'running' && effect?.getComputedTiming().endTime !== Infinity);
}

/** Lets whatever the browser has already set in motion arrive. */
function confirm() {
  const { started } = callbacks;
  confirming = true;
  requestFrame(() => setTimer(() => {
    confirming = false;
    confirmed = started;
  }));
}

function isAtRest() {
  if (callbacks.started !== startedSeen) {
    startedSeen = callbacks.started;
    quietSince = outbox.now();
  }
  if (scheduling.pending() + messages.pending() > 0 || isAnimating()) return false;
  if (confirmed !== startedSeen) {
    if (!confirming) confirm();
    return false;
  }
  const mayHearMore = senders.size > 0 || promises.waitingForBrowser > 0 || messages.anyUndelivered();
  return !mayHearMore || outbox.now() - quietSince > PATIENCE_MS;
}

/**
 * @param {string} key of a message
 * @param {string} detail
 */
function refuse(key, detail) {
  outbox.tell(stringify(['refuse', key, detail]));
}

/** @param {string} selector */
function click(selector) {
  let element;
  try {
    element = document.querySelector(selector);
  } catch {
    return refuse('browser.bad_selector', selector);
  }
  if (element === null) return refuse('browser.no_element', selector);
  element.scrollIntoView({ block: 'nearest', behavior: 'instant' });
  const { left, top, width, height } = element.getBoundingClientRect();
  if (width === 0 || height === 0) return refuse('browser.unseen_element', selector);
  confirmed = -1;
  return outbox.tell(`["click",${left + width / 2},${top + height / 2}]`);
}

/**
 * The recorder calls this between tasks, again and again.
 * @param {boolean} workerIsBusy
 */
function poll(workerIsBusy) {
  outbox.answerPoll();
  if (workerIsBusy) quietSince = outbox.now();
  printErrors();
  if (document.readyState !== 'complete') return;
  readySince = readySince || outbox.now();
  const atRest = isAtRest();
  if (clicksSent < settings.clicks.length) {
    if (!atRest && outbox.now() - readySince < CLICK_AFTER_MS) return;
    readySince = 0;
    click(settings.clicks[clicksSent++]);
  } else if (atRest && unreadable.length > 0) {
    refuse('browser.cannot_rewrite', `${unreadable[0].path}: ${unreadable[0].message}`);
  } else if (atRest) {
    messages.dropUndelivered();
    outbox.flush();
    outbox.tell('["done"]');
  }
}

module.exports = { poll, noteResult, forget: senders.delete.bind(senders) };
