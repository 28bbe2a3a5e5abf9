// Finds the loops and functions that tight-loops.js may trace. It goes by names alone, and so trusts
// a name only if all that the file gives it is functions.
'use strict';

const { FROM_NODE, IMPLICIT, QUIET_METHODS, definitionsOf } = require('./definitions');
const { globalObject } = require('./parser');
const { contains, dottedName, isAwait, isCall, keyName, rootObject } = require('./syntax');

/**
 * @typedef {import('./syntax').Node} Node
 * @typedef {import('./walker').Unit} Unit
 */

/** Following no more functions than this from each keeps the time linear. */
const MAX_FOLLOWED = 16;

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
  if (callee.type !== 'MemberExpression' || callee.computed || definitionsOf(FROM_NODE, unit) === null) return true;
  const name = keyName(callee.property);
  const methods = definitionsOf(`.${name}`, unit);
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
