// Tells whose code made the call that is scheduling something right now, and what that call was.
'use strict';

const { Habit } = require('./habit');
const { probe } = require('./host');
const { inlineForLibraries } = require('./inlining');
const { intern } = require('./sink');
const tracer = require('./tracer');
const { AGENT, captureSites } = require('./stack-traces');
const { origin, site_kind: siteKind } = require('../events/events.json').enums;

/** @typedef {InstanceType<typeof Habit>} Habit */

/** V8's own limit, which is the quickest to ask for. */
const FEW_FRAMES = 10;
/** Enough for the deepest of Node's own calls between a public function and a hook. */
const MANY_FRAMES = 30;
const TIMES_TO_TRUST_SITE = 100;
const TIMES_TO_TRUST_STACK = 3;

const { stackKey } = probe;
const { create } = Object;
const RealMap = Map;
const mapGet = Function.prototype.call.bind(Map.prototype.get);
const mapSet = Function.prototype.call.bind(Map.prototype.set);
const startsWith = Function.prototype.call.bind(String.prototype.startsWith);
const includes = Function.prototype.call.bind(String.prototype.includes);
const slice = Function.prototype.call.bind(String.prototype.slice);
const lastIndexOf = Function.prototype.call.bind(String.prototype.lastIndexOf);

/** The methods that make a promise reaction or one of the resources that Node keeps in JavaScript. */
const MAKES = Object.setPrototypeOf({
  then: 'PROMISE', catch: 'PROMISE', finally: 'PROMISE', nextTick: 'TickObject', queueMicrotask: 'Microtask',
  setImmediate: 'Immediate', setTimeout: 'Timeout', setInterval: 'Timeout',
}, null);

/**
 * @typedef {import('./habit').Answer} Answer
 *
 * @typedef {object} Method What a call site calls.
 * @property {number} api the string id of the callee's last name: "then" for `a.b.then(…)`
 * @property {string} makes the type of resource that a method of that name makes directly, or ""
 * @property {boolean} isConsole
 * @property {Record<string, {ofSite: Habit, byStack: Map<number, Habit>} | undefined>} habits by type of resource
 */

/** @param {import('./sites').Site} site */
function describeMethod({ kind, name }) {
  const callee = kind === siteKind.call ? name : '';
  const method = slice(callee, lastIndexOf(callee, '.') + 1);
  return { api: intern(method), makes: MAKES[method] || '', isConsole: startsWith(callee, 'console.'), habits: create(null) };
}

/** @returns {Method} that of the program's current call */
function calledMethod() {
  const site = tracer.currentSite();
  return site.method || (site.method = describeMethod(site));
}

/** @param {string} file */
function belongsToHooks(file) {
  return file === 'node:internal/async_hooks' || file === 'node:internal/promise_hooks' || file === 'node:async_hooks';
}

/** @param {string} file one of Node's */
function implementsScheduling(file) {
  return file === 'node:timers' || file === 'node:internal/timers' || file === 'node:timers/promises' ||
    file === 'node:internal/process/task_queues';
}

/**
 * @param {string} type
 * @param {Function} hook
 * @param {number} limit
 * @returns {Answer}
 */
function readStack(type, hook, limit) {
  const sites = captureSites(limit, hook);
  let direct = true;
  let inNode = false;
  let api = '';
  let i = 0;
  for (; i < sites.length; i++) {
    const site = sites[i];
    if (site.isAsync()) break;
    const file = site.getFileName() || '';
    if (belongsToHooks(file) || file === AGENT) continue;
    if (file !== '' && !startsWith(file, 'node:')) {
      const isLibrary = includes(file, '/node_modules/');
      if (!direct) return { origin: origin.node, api: isLibrary ? intern(api) : calledMethod().api };
      return { origin: isLibrary ? origin.library : origin.program, api: intern(api) };
    }
    if (file === 'node:internal/console/constructor') return { origin: origin.console, api: 0 };
    const name = site.getFunctionName();
    // Below the function that drains the queues lies nothing that made this call.
    if (name === 'processTicksAndRejections') break;
    if (file !== '' && (type === 'PROMISE' || !implementsScheduling(file))) direct = false;
    // A built-in such as a generator's `next` says less than the function of Node's that it entered.
    inNode = inNode || file !== '';
    if (file !== '' || !inNode) api = name || api;
  }
  if (i === limit && limit < MANY_FRAMES) return readStack(type, hook, MANY_FRAMES);
  return direct ? { origin: origin.engine, api: intern(api) } : { origin: origin.node, api: calledMethod().api };
}

let librariesLoaded = false;

function noteLibrary() {
  librariesLoaded = true;
  inlineForLibraries();
}

/**
 * Reading V8's stack costs as much as ten callbacks, and telling that it is one seen before as much as one.
 * @param {Map<number, Habit>} byStack
 * @param {string} type
 * @param {Function} hook
 */
function recallStack(byStack, type, hook) {
  const key = stackKey();
  let habit = mapGet(byStack, key);
  if (habit === undefined) mapSet(byStack, key, (habit = new Habit(key === 0 ? Infinity : TIMES_TO_TRUST_STACK)));
  return habit.trusted || habit.note(readStack(type, hook, FEW_FRAMES));
}

/**
 * For a call that its name does not explain.
 * @param {string} type of what is being made
 * @param {Function} hook the running one, which Node or V8 called
 * @returns {Answer}
 */
function fromStack(type, hook) {
  const { habits } = calledMethod();
  const { ofSite, byStack } = habits[type] || (habits[type] = { ofSite: new Habit(TIMES_TO_TRUST_SITE), byStack: new RealMap() });
  // Where the program does not run, or a library may, the same site can have many answers.
  if (librariesLoaded || tracer.depth() === 0) return recallStack(byStack, type, hook);
  return ofSite.trusted || ofSite.note(recallStack(byStack, type, hook));
}

module.exports = { calledMethod, fromStack, noteLibrary, hasLibraries: () => librariesLoaded };
