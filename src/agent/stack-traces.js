// Stack traces as plain Node gives them: the author's columns, and none of the agent's frames.
'use strict';

const { restoreMessage } = require('./error-messages');
const host = require('./host');
const { TRACER, originalOffset } = require('./insertions');
const { bare } = require('./properties');
const { scripts, originalColumn, originalLine, withOriginalColumns } = require('./script-positions');

/**
 * @typedef {NodeJS.CallSite} CallSite
 * @typedef {import('./script-positions').Script} Script
 */

const AGENT = 'loopscope:agent';
const CJS_LOADER = 'node:internal/modules/cjs/loader';
const { apply, defineProperty, deleteProperty, getOwnPropertyDescriptor, getPrototypeOf, ownKeys } = Reflect;
const { create } = Object;
const RealError = Error;
const { captureStackTrace } = Error;
const { includes, replace, startsWith } = String.prototype;
/** More frames of the agent than this never stand together. */
const AGENT_FRAMES = 6;
const MAX_CALL_SITES = 200;
/** Node calls back through this function only because of our async hook. */
const TRAMPOLINE = 'callbackTrampoline';

/** By file, the frames that were below our loader when it ran. @type {Record<string, CallSite[] | undefined>} */
const belowLoader = create(null);
/** Has no inherited `name` or `message` for V8 to read. @type {new () => any} */
const Holder = /** @type {any} */ (function () {});
Holder.prototype = create(null);
/** The object whose stack `captureSites` is reading. @type {object | null} */
let probing = null;

/**
 * Our loader's frame takes a place under Error.stackTraceLimit. This keeps what it pushes out.
 * @param {string} path the CommonJS file that is about to run
 * @param {Function} loader
 */
function noteLoading(path, loader) {
  const limit = typeof RealError.stackTraceLimit === 'number' ? RealError.stackTraceLimit : 0;
  belowLoader[path] = captureSites(limit + AGENT_FRAMES, loader);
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
  return file === AGENT || (file === 'node:internal/async_hooks' && site.getFunctionName() === TRAMPOLINE);
}

/**
 * @param {number} limit
 * @param {Function} below a function on the stack
 * @returns {CallSite[]} the frames below it, innermost first
 */
function captureSites(limit, below) {
  // There only the program's own prepareStackTrace would get them.
  if (host.isNode10) return [];
  const saved = getOwnPropertyDescriptor(RealError, 'stackTraceLimit');
  const isSet = saved !== undefined && bare(saved).value === limit;
  const holder = (probing = new Holder());
  if (!isSet) defineProperty(RealError, 'stackTraceLimit', bare({ value: limit, configurable: true }));
  captureStackTrace(holder, below);
  if (saved === undefined) deleteProperty(RealError, 'stackTraceLimit');
  else if (!isSet) defineProperty(RealError, 'stackTraceLimit', saved);
  const trace = holder.stack;
  probing = null;
  // While V8 formats one stack, it gives any other as text.
  return typeof trace === 'object' ? trace : [];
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
    defineProperty(result, name, bare({ value, writable: true, configurable: true }));
  }
  return result;
}

/**
 * @param {CallSite} site
 * @returns {CallSite}
 */
function standInFor(site) {
  correctedPrototype = correctedPrototype || correctedPrototypeFrom(/** @type {object} */ (getPrototypeOf(site)));
  const result = create(/** @type {object} */ (correctedPrototype));
  keepRealSite(result, site);
  return result;
}

/**
 * Where Node's `_compile` has no name, V8 finds one by looking for it among the module's methods,
 * and ours has taken its place there.
 * @param {CallSite[]} trace
 * @param {number} index
 */
function isNamelessCompile(trace, index) {
  const site = trace[index];
  return site.getFileName() === CJS_LOADER && !site.getFunctionName() && site.getTypeName() === 'Module' &&
    site.getMethodName() === null && (index + 1 === trace.length || isOurs(trace[index + 1]));
}

/**
 * @param {CallSite[]} trace
 * @param {number} index
 */
function correctedAt(trace, index) {
  const real = trace[index];
  if (scriptOf(real) !== undefined || real.isEval()) return standInFor(real);
  if (!isNamelessCompile(trace, index)) return real;
  const site = standInFor(real);
  const text = apply(replace, site.toString(), ['<anonymous>', '_compile']);
  defineProperty(site, 'getMethodName', bare({ value: () => '_compile' }));
  defineProperty(site, 'toString', bare({ value: () => text }));
  return site;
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
      append(result, correctedAt(trace, i));
      belowSeen++;
    } else if (i >= 2 && trace[i - 1].getFileName() === CJS_LOADER) {
      below = belowLoader[trace[i - 2].getFileName() || ''] || [];
      belowSeen = 0;
    }
  }
  for (let i = 0; i < below.length && result.length < trace.length; i++) {
    if (isOurs(below[i])) continue;
    if (belowSeen > 0) belowSeen--;
    else append(result, correctedAt(below, i));
  }
  return result;
}

/**
 * A stack overflow can strike inside the tracer. Node is about to quote that line as it dies.
 * @param {any} error
 * @param {CallSite | undefined} site the innermost that is not ours
 */
function quoteProgramInstead(error, site) {
  const script = site && scriptOf(site);
  const { privateSymbols } = host.internalBinding('util');
  if (!site || !script || !privateSymbols) return;
  const quotation = error[privateSymbols.arrow_message_private_symbol];
  if (typeof quotation !== 'string' || !apply(startsWith, quotation, [AGENT])) return;
  const line = Number(site.getLineNumber());
  const caret = '^'.padStart(Number(site.getColumnNumber()));
  error[privateSymbols.arrow_message_private_symbol] = `${site.getFileName()}:${line}\n${originalLine(script, line)}\n${caret}\n`;
}

/** Newer Nodes ask V8 directly for the line that `assert.ok` quotes, and for `util.getCallSites`. */
function correctBindings() {
  const errors = host.internalBinding('errors');
  const util = host.internalBinding('util');
  const { getErrorSourcePositions } = errors;
  const { getCallSites } = util;
  errors.getErrorSourcePositions = (/** @type {object} */ error) => {
    const place = getErrorSourcePositions(error);
    const script = place && scripts[place.scriptResourceName];
    if (!script) return place;
    const startColumn = originalColumn(script, place.lineNumber, place.startColumn + 1) - 1;
    return { ...place, sourceLine: originalLine(script, place.lineNumber), startColumn };
  };
  // The binding leaves out its caller, which is now this function and not util's.
  util.getCallSites = (/** @type {number} */ count) => getCallSites(Math.min(count + AGENT_FRAMES, MAX_CALL_SITES))
    .filter((/** @type {any} */ site) => site.scriptName !== AGENT && site.functionName !== TRAMPOLINE)
    .slice(1, count + 1)
    .map((/** @type {any} */ site) => {
      const script = scripts[site.scriptName];
      if (script) site.column = site.columnNumber = originalColumn(script, site.lineNumber, site.column);
      return site;
    });
}

function install() {
  const errors = host.requireBuiltin('internal/errors');
  const format = errors.prepareStackTraceCallback || errors.prepareStackTrace;
  /** @type {(globals: object, error: object, trace: CallSite[]) => unknown} */
  const prepare = (globals, error, trace) => {
    if (error === probing) return trace;
    const plain = asInPlainNode(trace);
    if (trace.length > 0 && isOurs(trace[0])) quoteProgramInstead(error, plain[0]);
    return format(globals, restoreMessage(error), plain);
  };
  host.internalBinding('errors').setPrepareStackTraceCallback(prepare);
  correctBindings();
}

module.exports = { AGENT, install, captureSites, noteLoading };
