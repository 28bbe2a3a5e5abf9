// Finds the loops and functions that tight-loops.js may trace. It goes by names alone, and so trusts
// a name only if all that the file gives it is functions.
'use strict';

const { globalObject } = require('./parser');
const {
  boundNames, children, contains, dottedName, isAwait, isCall, isFunction, keyName, rootObject, unparenthesized,
} = require('./syntax');

/**
 * @typedef {import('./syntax').Node} Node
 * @typedef {import('./walker').Unit} Unit
 * @typedef {Map<string, Node[] | null>} Definitions By "name" or ".method"; null if it may be anything.
 */

/** Methods of arrays, strings and collections that hot loops use. */
const QUIET_METHODS = new Set([
  'add', 'at', 'charAt', 'charCodeAt', 'codePointAt', 'delete', 'fill', 'get', 'has', 'includes', 'indexOf', 'join',
  'pop', 'push', 'set', 'shift', 'slice', 'substring', 'toString', 'unshift',
]);
/** Stands for every function that may run where the text shows no call. */
const IMPLICIT = '(implicit)';
const IMPLICIT_METHODS = new Set(['get', 'set', 'next', 'return', 'toString', 'valueOf']);
/** Stands for the objects that Node's modules give, whose `push` or `get` may do anything. */
const FROM_NODE = '(from Node)';
/** Node's modules that make no code of the program's run unseen. */
const PLAIN_MODULE_NAMES = new Set([
  'assert', 'child_process', 'crypto', 'events', 'fs', 'http', 'https', 'net', 'os', 'path', 'perf_hooks', 'stream',
  'timers', 'url', 'util', 'worker_threads', 'zlib',
]);
/** Names through which code that is not in the file can come in. */
const LOADERS = new Set(['require', 'eval', 'Function', 'createRequire', 'getBuiltinModule']);
/** Following no more functions than this from each keeps the time linear. */
const MAX_FOLLOWED = 16;

/**
 * @param {Definitions} found
 * @param {string} name
 * @param {Node | null} value
 */
function define(found, name, value) {
  const known = found.has(name) ? found.get(name) : [];
  const isAnother = known && value !== null && isFunction(unparenthesized(value));
  if (isAnother) known.push(unparenthesized(value));
  found.set(name, isAnother ? known : null);
}

/**
 * @param {Definitions} found
 * @param {Node} target of an assignment or declaration
 * @param {Node | null} value
 */
function assign(found, target, value) {
  if (target.type === 'Identifier') define(found, target.name, value);
  else if (target.type === 'MemberExpression') define(found, `.${keyName(target.property)}`, value);
  else for (const { name } of boundNames(target)) define(found, name, null);
}

/**
 * Notes accessors, conversions, iterators and the traps of proxies.
 * @param {Node} node
 * @param {Definitions} found
 */
function noteImplicit(node, found) {
  if (node.generator || node.name === 'Proxy') define(found, IMPLICIT, null);
  const member = node.type === 'AssignmentExpression' ? node.left : node;
  const key = member.key || member.property;
  const value = node.right || node.value;
  if (!key || !value || !isFunction(unparenthesized(value))) return;
  if (member.computed || IMPLICIT_METHODS.has(node.kind) || IMPLICIT_METHODS.has(keyName(key))) define(found, IMPLICIT, value);
}

/**
 * @param {Node} node
 * @returns {boolean} whether it loads one of Node's plain modules
 */
function loadsPlainModule(node) {
  const specifier = node.type === 'CallExpression' && node.callee.name === 'require' ? node.arguments[0] : node.source;
  if (!specifier || typeof specifier.value !== 'string') return false;
  return PLAIN_MODULE_NAMES.has(specifier.value.replace('node:', '').split('/')[0]);
}

/**
 * Code from elsewhere may run wherever a value is used.
 * @param {Definitions} found
 */
function expectAnything(found) {
  found.set(IMPLICIT, null).set(FROM_NODE, null);
}

/**
 * @param {Node} node
 * @param {Definitions} found
 */
function survey(node, found) {
  const { type } = node;
  if (loadsPlainModule(node)) {
    for (const { local } of node.specifiers || []) define(found, local.name, null);
    return found.set(FROM_NODE, null);
  }
  if (node.source || LOADERS.has(node.name)) expectAnything(found);
  // A method's name as text can give any function that name.
  if (type === 'Literal' && QUIET_METHODS.has(node.value)) define(found, `.${node.value}`, null);
  if (type === 'VariableDeclarator') assign(found, node.id, node.init);
  else if (node.id) assign(found, node.id, node);
  else if (type === 'AssignmentExpression') assign(found, node.left, node.right);
  else if (type === 'ForInStatement' || type === 'ForOfStatement') assign(found, node.left, null);
  else if (node.key && node.value) define(found, `.${keyName(node.key)}`, node.kind === 'get' ? null : node.value);
  noteImplicit(node, found);
  for (const target of node.params || [node.param || node.local]) if (target) assign(found, target, null);
  for (const child of children(node)) survey(child, found);
  return found;
}

/**
 * @param {string} name
 * @param {Unit} unit
 */
function definitionsOf(name, unit) {
  if (unit.definitions === null) {
    unit.definitions = survey(unit.program, new Map());
    // A later file is given values by the others, and a page's scripts share theirs.
    if (unit.firstSite > 1 || unit.inPage) expectAnything(unit.definitions);
  }
  return unit.definitions.get(name);
}

/** The file may use such a name in one place and the runtime's own in another. @param {Node} node */
function isGlobal({ type, name }) {
  return type === 'Identifier' && name in globalObject;
}

/** @param {Node} call */
function callsMath(call) {
  return call.type === 'CallExpression' && dottedName(call.callee).startsWith('Math.');
}

/**
 * @param {Node} func
 * @returns {string[] | null} the names that it calls; null if it calls anything else but Math
 */
function namesCalledBy(func) {
  if (func.namesCalled !== undefined) return func.namesCalled;
  /** @type {Set<string>} */
  const names = new Set();
  const isUnknown = (/** @type {Node} */ node) => {
    if (!isCall(node) || callsMath(node)) return false;
    if (node.type !== 'CallExpression' || node.callee.type !== 'Identifier' || isGlobal(node.callee)) return true;
    names.add(node.callee.name);
    return false;
  };
  const doesMore = func.async || func.generator || func.params.concat([func.body]).some((/** @type {Node} */ part) => contains(part, isUnknown));
  return (func.namesCalled = doesMore ? null : Array.from(names));
}

/**
 * Whether they call nothing but Math and other functions of which that is true.
 * @param {Node[] | null | undefined} functions
 * @param {Unit} unit
 */
function onlyCompute(functions, unit) {
  if (!functions || functions.length > MAX_FOLLOWED) return false;
  const followed = new Set(functions);
  for (const each of followed) {
    const names = namesCalledBy(each);
    if (names === null || names.length > MAX_FOLLOWED) return false;
    for (const name of names) {
      const called = definitionsOf(name, unit);
      if (!called || called.length + followed.size > MAX_FOLLOWED) return false;
      for (const func of called) followed.add(func);
    }
  }
  return true;
}

/**
 * Whether nothing that it calls can show the stack, so that it needs no frame while a fold runs hot.
 * @param {Node} func
 * @param {Unit} unit
 */
function needsNoFrame(func, unit) {
  if (!onlyCompute([func], unit)) return false;
  const implicit = definitionsOf(IMPLICIT, unit);
  return implicit === undefined || onlyCompute(implicit, unit);
}

/**
 * @param {Node} node
 * @param {Unit} unit
 */
function mayEndFold(node, unit) {
  if (!isCall(node)) return isAwait(node) || node.type === 'YieldExpression' || /^(For|While|DoWhile)/.test(node.type);
  if (callsMath(node)) return false;
  const { callee } = node;
  if (node.type !== 'CallExpression' || isGlobal(rootObject(callee))) return true;
  if (callee.type === 'Identifier') return !onlyCompute(definitionsOf(callee.name, unit), unit);
  if (callee.type !== 'MemberExpression' || callee.computed) return true;
  const name = keyName(callee.property);
  const methods = definitionsOf(`.${name}`, unit);
  if (definitionsOf(FROM_NODE, unit) === null) return true;
  return methods === undefined ? !QUIET_METHODS.has(name) : !onlyCompute(methods, unit);
}

/**
 * Whether a fold that covers this loop lasts until the loop ends.
 * @param {Node} loop
 * @param {Unit} unit
 */
function isTight({ await: awaits, test, update, body }, unit) {
  return !awaits && ![test, update, body].some((part) => part && contains(part, (node) => mayEndFold(node, unit)));
}

module.exports = { needsNoFrame, isTight };
