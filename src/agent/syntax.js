// Questions about acorn's syntax tree, which keeps parentheses as nodes.
'use strict';

/** @typedef {any} Node */

/** @param {Node} node */
function unparenthesized(node) {
  while (node.type === 'ParenthesizedExpression') node = node.expression;
  return node;
}

/** @param {Node} node */
function isFunction({ type }) {
  return type === 'ArrowFunctionExpression' || type === 'FunctionExpression' || type === 'FunctionDeclaration';
}

/** @param {Node} node */
function isFunctionOrClass(node) {
  return isFunction(node) || node.type === 'ClassExpression';
}

/** @param {Node} node */
function isCall({ type }) {
  return type === 'CallExpression' || type === 'NewExpression' || type === 'TaggedTemplateExpression' ||
    type === 'ImportExpression';
}

/** @param {Node} node */
function isAwait(node) {
  return node.type === 'AwaitExpression' || node.await === true || node.kind === 'await using';
}

/**
 * Calls `step` on each node directly under `node`, until it answers `true`.
 * @template T
 * @param {Node} node
 * @param {(child: Node, shared: T) => unknown} step
 * @param {T} shared
 * @returns {boolean} whether it did
 */
function someChild(node, step, shared) {
  for (const key in node) {
    const value = node[key];
    if (typeof value !== 'object' || value === null) continue;
    if (!Array.isArray(value)) {
      if (typeof value.type === 'string' && step(value, shared) === true) return true;
    } else {
      for (let i = 0; i < value.length; i++) if (value[i] !== null && step(value[i], shared) === true) return true;
    }
  }
  return false;
}

/**
 * Whether `node` or anything in it passes `test`, without looking inside functions.
 * @param {Node} node
 * @param {(node: Node) => boolean} test
 * @returns {boolean}
 */
function contains(node, test) {
  return test(node) || (!isFunction(node) && someChild(node, contains, test));
}

/**
 * @param {Node} pattern
 * @param {Node[]} [found]
 * @returns {Node[]} the identifiers that it binds
 */
function boundNames(pattern, found = []) {
  if (pattern.type === 'Identifier') found.push(pattern);
  else if (pattern.type === 'AssignmentPattern') boundNames(pattern.left, found);
  else if (pattern.type === 'Property') boundNames(pattern.value, found);
  else someChild(pattern, boundNames, found);
  return found;
}

/** @param {Node} key a property's name, or a target of assignment */
function keyName(key) {
  if (key.type === 'Identifier') return key.name;
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  return key.type === 'Literal' ? String(key.value) : '';
}

/**
 * @param {Node} node
 * @returns {string} "a.b.c" if it is nothing but names, or else ""
 */
function dottedName(node) {
  if (node.type === 'Identifier') return node.name;
  if (node.type === 'ThisExpression') return 'this';
  if (node.type === 'Super') return 'super';
  if (node.type !== 'MemberExpression' || node.computed) return '';
  const receiver = dottedName(node.object);
  return receiver && `${receiver}.${keyName(node.property)}`;
}

/**
 * @param {Node} callee
 * @returns {string} "console.log", or ".then" where the receiver is not a plain name
 */
function calleeName(callee) {
  const node = unparenthesized(callee);
  const isMethod = node.type === 'MemberExpression' && !node.computed;
  return dottedName(node) || (isMethod ? `.${keyName(node.property)}` : '');
}

/**
 * @param {Node} node
 * @returns {Node} `a`, of `a.b[c].d`
 */
function rootObject(node) {
  while (node.type === 'MemberExpression') node = node.object;
  return node;
}

module.exports = {
  unparenthesized, isFunction, isFunctionOrClass, isCall, isAwait, someChild, contains, boundNames,
  keyName, dottedName, calleeName, rootObject,
};
