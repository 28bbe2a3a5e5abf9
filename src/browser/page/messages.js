// Reports messages, requests and workers: the tasks that come from outside the program's thread.
'use strict';

const { events } = require('../../events/events.json');
const { wrap } = require('../../agent/wrap');
const callbacks = require('./callbacks');
const { wrapConstructor } = require('./constructors');
const outbox = require('./outbox');
const promises = require('./promises');

const { apply } = Reflect;
const { addEventListener } = EventTarget.prototype;
const BODY_READERS = ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text'];

/** @typedef {{ids: number[], delivered: number}} Inbox */
/** By the port or window that gets them. @type {WeakMap<object, Inbox>} */
const inboxes = new WeakMap();
/** By the port or window that is posted to. @type {WeakMap<object, Inbox>} */
const destinations = new WeakMap();
/** @type {Record<number, true>} */
const undelivered = Object.create(null);
/** Workers run as they were written. @type {Record<string, true | undefined>} */
const workerUrls = Object.create(null);
let requests = 0;

/**
 * @param {object} from
 * @param {object} to
 */
function connect(from, to) {
  const inbox = { ids: [], delivered: 0 };
  destinations.set(from, inbox);
  inboxes.set(to, inbox);
}

/** @type {Parameters<typeof wrap>[2]} */
function aroundPost(call, receiver) {
  call();
  const inbox = destinations.get(receiver || window);
  if (inbox === undefined) return;
  callbacks.enter();
  undelivered[(inbox.ids[inbox.ids.length] = callbacks.announce('PageMessage', 'postMessage'))] = true;
}

/** @param {Event} event */
function messageFor(event) {
  const inbox = event.type === 'message' && event.target !== null ? inboxes.get(event.target) : undefined;
  if (inbox === undefined || inbox.delivered === inbox.ids.length || inboxes.has(event)) return 0;
  if (event.target === window && /** @type {MessageEvent} */ (event).source !== window) return 0;
  // Any other listener of this event is no new message.
  inboxes.set(event, inbox);
  const id = inbox.ids[inbox.delivered++];
  delete undelivered[id];
  return id;
}

/**
 * Follows a call whose promise a task of the browser's settles.
 * @param {object} owner
 * @param {string} api
 */
function wrapRequest(owner, api) {
  wrap(owner, api, (call) => {
    callbacks.enter();
    const id = callbacks.announce('PageFetch', api);
    const promise = promises.make();
    const result = call();
    promises.tie(result, promise);
    requests++;
    promises.spyOn(result, (outcome) => {
      requests--;
      const isHandled = promise.waiting.length > 0;
      if (outbox.draining) outbox.put(events.cancel.code, [id]);
      else callbacks.startBrowserTask(id, () => promises.settle(promise, outcome));
      // Our reaction must not count as handling it.
      if (outcome.rejected && !isHandled) throw outcome.value;
    });
    return result;
  });
}

function install() {
  callbacks.messageFor = messageFor;
  connect(window, window);
  wrap(window, 'postMessage', aroundPost);
  wrap(MessagePort.prototype, 'postMessage', aroundPost);
  wrapConstructor('MessageChannel', (construct) => {
    const channel = construct();
    connect(channel.port1, channel.port2);
    connect(channel.port2, channel.port1);
    return channel;
  });
  wrapConstructor('Worker', (construct, args) => {
    const worker = construct();
    workerUrls[new URL(args[0], document.baseURI).href] = true;
    return worker;
  });
  wrapRequest(window, 'fetch');
  for (const name of BODY_READERS) for (const { prototype } of [Response, Blob]) wrapRequest(prototype, name);
  wrap(XMLHttpRequest.prototype, 'send', (call, request) => {
    call();
    if (request.readyState === XMLHttpRequest.DONE) return;
    requests++;
    apply(addEventListener, request, ['loadend', () => requests--, { once: true }]);
  });
}

/** Nobody listened for these. */
function dropUndelivered() {
  for (const id in undelivered) outbox.put(events.cancel.code, [+id]);
}

module.exports = {
  install, dropUndelivered, workerUrls,
  pending: () => requests,
  anyUndelivered: () => Reflect.ownKeys(undelivered).length > 0,
};
