// All that one file gives each name, without regard to scopes.
'use strict';

const { boundNames, isFunction, keyName, someChild, unparenthesized } = require('./syntax');

/**
 * @typedef {import('./syntax').Node} Node
 * @typedef {Map<string, Node[] | null>} Definitions By "name", ".method" or "get name"; null if it may be anything.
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
 * Code from elsewhere may run wherever a value is used.
 * @param {Definitions} found
 */
function expectAnything(found) {
  found.set(IMPLICIT, null).set(FROM_NODE, null);
}

/**
 * @param {Definitions} found
 * @param {Node | null | undefined} specifier of a module that the file loads
 */
function noteLoaded(found, specifier) {
  const name = specifier && typeof specifier.value === 'string' ? specifier.value.replace('node:', '').split('/')[0] : '';
  if (PLAIN_MODULE_NAMES.has(name)) found.set(FROM_NODE, null);
  else expectAnything(found);
}

/**
 * Notes an accessor, a conversion, an iterator or the trap of a proxy.
 * @param {Definitions} found
 * @param {Node} member
 * @param {Node} key
 * @param {Node} value
 */
function noteImplicit(found, member, key, value) {
  if (!isFunction(unparenthesized(value))) return;
  if (member.computed || IMPLICIT_METHODS.has(member.kind) || IMPLICIT_METHODS.has(keyName(key))) define(found, IMPLICIT, value);
}

/** @typedef {(node: Node, found: Definitions) => void} Rule */

/** @type {Rule} */
const noteFunction = (node, found) => {
  if (node.id) define(found, node.id.name, node);
  if (node.generator) define(found, IMPLICIT, null);
  for (const parameter of node.params) assign(found, parameter, null);
};

/** @type {Rule} */
const noteMember = (node, found) => {
  if (node.value === null) return;
  define(found, `.${keyName(node.key)}`, node.kind === 'get' ? null : node.value);
  if (node.kind === 'get') found.set(`get ${keyName(node.key)}`, null);
  noteImplicit(found, node, node.key, node.value);
};

/** @type {(key: string) => Rule} */
const bindsAt = (key) => (node, found) => node[key] && assign(found, node[key], null);

/** @type {Rule} */
const noteSource = ({ source }, found) => source && noteLoaded(found, source);

/** By type of node. @type {Record<string, Rule | undefined>} */
const rules = Object.setPrototypeOf({
  FunctionDeclaration: noteFunction, FunctionExpression: noteFunction, ArrowFunctionExpression: noteFunction,
  Property: noteMember, MethodDefinition: noteMember, PropertyDefinition: noteMember,
  ClassDeclaration: bindsAt('id'), ClassExpression: bindsAt('id'), CatchClause: bindsAt('param'),
  ForInStatement: bindsAt('left'), ForOfStatement: bindsAt('left'),
  ImportSpecifier: bindsAt('local'), ImportDefaultSpecifier: bindsAt('local'), ImportNamespaceSpecifier: bindsAt('local'),
  ImportDeclaration: noteSource, ImportExpression: noteSource, ExportAllDeclaration: noteSource, ExportNamedDeclaration: noteSource,

  /** @type {Rule} */
  VariableDeclarator: ({ id, init }, found) => assign(found, id, init),

  /** @type {Rule} */
  AssignmentExpression({ left, right }, found) {
    assign(found, left, right);
    if (left.type === 'MemberExpression') noteImplicit(found, left, left.property, right);
  },

  /** @type {Rule} */
  Identifier({ name }, found) {
    if (name === 'Proxy') define(found, IMPLICIT, null);
    else if (LOADERS.has(name)) expectAnything(found);
  },

  /** A method's name as text can give any function that name. @type {Rule} */
  Literal({ value }, found) {
    if (QUIET_METHODS.has(value)) define(found, `.${value}`, null);
  },
}, null);

/**
 * @param {Node} node
 * @param {Definitions} found
 */
function survey(node, found) {
  const { type } = node;
  if (type === 'CallExpression' && node.callee.name === 'require') {
    noteLoaded(found, node.arguments[0]);
    for (const argument of node.arguments) survey(argument, found);
    return;
  }
  const rule = rules[type];
  if (rule !== undefined) rule(node, found);
  someChild(node, survey, found);
}

/**
 * @param {string} name
 * @param {import('./walker').Unit} unit
 */
function definitionsOf(name, unit) {
  if (unit.definitions === null) {
    survey(unit.program, (unit.definitions = new Map()));
    // A later file is given values by the others, and a page's scripts share theirs.
    if (unit.firstSite > 1 || unit.inPage) expectAnything(unit.definitions);
  }
  return unit.definitions.get(name);
}

/**
 * @param {string} name
 * @param {import('./walker').Unit} unit
 */
function hasGetter(name, unit) {
  return unit.mayHaveGetters && definitionsOf(`get ${name}`, unit) === null;
}

module.exports = { FROM_NODE, IMPLICIT, QUIET_METHODS, definitionsOf, hasGetter };
