// Stack traces as plain Node gives them: the author's columns, and none of the agent's frames.
'use strict';

const host = require('./host');
const { TRACER, originalOffset } = require('./insertions');

/** @typedef {NodeJS.CallSite & {getPosition(): number, toString(): string}} CallSite */

const AGENT = 'loopscope:agent';
const { apply, defineProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
const { create } = Object;
const RealError = Error;
const { captureStackTrace } = Error;
const { endsWith, includes, lastIndexOf, slice } = String.prototype;
/** More frames of the agent than this never stand together. */
const AGENT_FRAMES = 6;

/**
 * @typedef {import('./insertions').Rewritten & {lineStarts?: number[]}} Script
 * @type {Record<string, Script | undefined>}
 */
const scripts = create(null);
/** By file, the frames that were below our loader when it ran. @type {Record<string, CallSite[] | undefined>} */
const belowLoader = create(null);
/** The object whose stack `callSites` is reading. @type {object | null} */
let probing = null;

/**
 * @param {string} name what stack traces call it
 * @param {Script} script
 */
function noteRewritten(name, script) {
  scripts[name] = script;
}

/**
 * Our loader's frame takes a place under Error.stackTraceLimit. This keeps what it pushes out.
 * @param {string} path the CommonJS file that is about to run
 */
function noteLoading(path) {
  belowLoader[path] = callSites(typeof RealError.stackTraceLimit === 'number' ? RealError.stackTraceLimit : 0);
}

/**
 * @param {CallSite[]} list
 * @param {CallSite} site
 */
function append(list, site) {
  list[list.length] = site;
}

/** @param {CallSite} site */
function isOurs(site) {
  const file = site.getFileName();
  // Node calls back through the trampoline only because of our async hook.
  return file === AGENT || (file === 'node:internal/async_hooks' && site.getFunctionName() === 'callbackTrampoline');
}

/**
 * @param {number} limit
 * @returns {CallSite[]} the caller's stack without the agent's frames, innermost first
 */
function callSites(limit) {
  const saved = getOwnPropertyDescriptor(RealError, 'stackTraceLimit');
  const holder = (probing = create(null));
  defineProperty(RealError, 'stackTraceLimit', { value: limit + AGENT_FRAMES, configurable: true });
  captureStackTrace(holder, callSites);
  if (saved !== undefined) defineProperty(RealError, 'stackTraceLimit', saved);
  const trace = holder.stack;
  probing = null;
  /** @type {CallSite[]} */
  const found = [];
  // While V8 formats one stack, it gives any other as text.
  if (typeof trace !== 'object') return found;
  for (let i = 0; i < trace.length && found.length < limit; i++) if (!isOurs(trace[i])) append(found, trace[i]);
  return found;
}

/** @param {string} code */
function lineStartsOf(code) {
  const starts = [0];
  for (let i = 0; i < code.length; i++) {
    const letter = code[i];
    const endsLine = letter === '\n' || letter === '\u2028' || letter === '\u2029' || (letter === '\r' && code[i + 1] !== '\n');
    if (endsLine) starts[starts.length] = i + 1;
  }
  return starts;
}

/**
 * @param {Script} script
 * @param {number} line from 1
 * @param {number} column from 1
 */
function originalColumn(script, line, column) {
  const start = (script.lineStarts || (script.lineStarts = lineStartsOf(script.code)))[line - 1];
  return start === undefined ? column : originalOffset(script, start + column - 1) - originalOffset(script, start) + 1;
}

/**
 * @param {string} text a frame or an eval origin, which names places as "file:line:column"
 */
function withOriginalColumns(text) {
  const columnAt = apply(lastIndexOf, text, [':']);
  const lineAt = columnAt > 0 ? apply(lastIndexOf, text, [':', columnAt - 1]) : -1;
  if (lineAt < 0) return text;
  let end = columnAt + 1;
  while (text[end] >= '0' && text[end] <= '9') end++;
  const before = apply(slice, text, [0, lineAt]);
  for (const name in scripts) {
    if (!apply(endsWith, before, [name])) continue;
    const line = +apply(slice, text, [lineAt + 1, columnAt]);
    const column = originalColumn(/** @type {Script} */ (scripts[name]), line, +apply(slice, text, [columnAt + 1, end]));
    return `${before}:${line}:${column}${apply(slice, text, [end])}`;
  }
  return withOriginalColumns(before) + apply(slice, text, [lineAt]);
}

/** @type {object | undefined} */
let correctedPrototype;
/** @type {WeakMap<object, any>} */
const realSites = new WeakMap();
const realSite = WeakMap.prototype.get.bind(realSites);
const keepRealSite = WeakMap.prototype.set.bind(realSites);

/** @type {(site: any) => Script | undefined} */
const scriptOf = (site) => scripts[site.getScriptNameOrSourceURL()] || scripts[site.getFileName()];

/** What differs from V8's own answers. @type {Record<PropertyKey, (site: any, answer: any, script: Script) => unknown>} */
const corrections = {
  getColumnNumber: (site, column, script) => originalColumn(script, site.getLineNumber(), column),
  getEnclosingColumnNumber: (site, column, script) => originalColumn(script, site.getEnclosingLineNumber(), column),
  getPosition: (_site, position, script) => originalOffset(script, position),
};

/** @param {object} prototype that of V8's call sites */
function correctedPrototypeFrom(prototype) {
  const result = create(prototype);
  const names = ownKeys(prototype);
  for (let i = 0; i < names.length; i++) {
    const name = names[i];
    if (name === 'constructor') continue;
    /** @this {object} */
    const value = function () {
      const site = realSite(this);
      const answer = site[name]();
      if (name === 'toString' || name === 'getEvalOrigin') return answer && withOriginalColumns(answer);
      if (name === 'getFunctionName' && answer !== null && apply(includes, answer, [TRACER])) return null;
      const script = scriptOf(site);
      return script !== undefined && name in corrections ? corrections[name](site, answer, script) : answer;
    };
    defineProperty(result, name, { value, writable: true, configurable: true });
  }
  return result;
}

/** @param {CallSite} site */
function corrected(site) {
  if (scriptOf(site) === undefined && !site.isEval()) return site;
  correctedPrototype = correctedPrototype || correctedPrototypeFrom(/** @type {object} */ (getPrototypeOf(site)));
  const result = create(/** @type {object} */ (correctedPrototype));
  keepRealSite(result, site);
  return result;
}

/** @param {CallSite[]} trace */
function asInPlainNode(trace) {
  /** @type {CallSite[]} */
  const result = [];
  /** @type {CallSite[]} */
  let below = [];
  let belowSeen = 0;
  for (let i = 0; i < trace.length; i++) {
    if (!isOurs(trace[i])) {
      append(result, corrected(trace[i]));
      belowSeen++;
    } else if (i >= 2 && trace[i - 1].getFileName() === 'node:internal/modules/cjs/loader') {
      below = belowLoader[trace[i - 2].getFileName() || ''] || [];
      belowSeen = 0;
    }
  }
  while (result.length < trace.length && belowSeen < below.length) append(result, corrected(below[belowSeen++]));
  return result;
}

function install() {
  const errors = host.requireBuiltin('internal/errors');
  const format = errors.prepareStackTraceCallback || errors.prepareStackTrace;
  host.internalBinding('errors').setPrepareStackTraceCallback(
    (/** @type {object} */ globals, /** @type {object} */ error, /** @type {CallSite[]} */ trace) =>
      (error === probing ? trace : format(globals, error, asInPlainNode(trace))));
}

module.exports = { install, callSites, noteRewritten, noteLoading };
