// Which declaration a name refers to.
'use strict';

const { boundNames, isFunctionOrClass, rootObject, someChild, unparenthesized } = require('./syntax');

/**
 * @typedef {import('./syntax').Node} Node
 * @typedef {import('./walker').Frame} Frame
 *
 * @typedef {object} Binding
 * @property {string} name
 * @property {'data' | 'function' | 'module'} holds Only data is worth watching.
 * @property {Scope} scope
 * @property {number} position of its declaration
 * @property {number} ready the offset from which reading it cannot throw
 * @property {number} id in the recording; 0 until some statement watches it
 */

class Scope {
  /**
   * @param {Scope | null} parent
   * @param {Frame} frame the function that it belongs to
   * @param {number} start
   */
  constructor(parent, frame, start) {
    this.parent = parent;
    this.frame = frame;
    this.start = start;
    /** A switch can jump over a declaration, so position proves nothing there. */
    this.jumpsIn = false;
    /** @type {Map<string, Binding>} */
    this.names = new Map();
    /** Those that hold data, in source order. @type {Binding[]} */
    this.variables = [];
    /** How many of them stand before the statement whose watch list was chosen last. */
    this.passed = 0;
  }

  /**
   * @param {Node} identifier
   * @param {Binding['holds']} holds
   * @param {number} ready
   */
  declare({ name, start }, holds, ready) {
    if (this.names.has(name)) return;
    const binding = { name, holds, scope: this, position: start, ready, id: 0 };
    this.names.set(name, binding);
    if (holds === 'data') this.variables.push(binding);
  }

  /**
   * @param {Node} pattern
   * @param {number} ready
   */
  declarePattern(pattern, ready) {
    for (const identifier of boundNames(pattern)) this.declare(identifier, 'data', ready);
  }

  /** @param {Node} declaration */
  declareVariables({ kind, declarations }) {
    for (const { id, init, end } of declarations) {
      const holds = init === null ? 'data' : initialContent(unparenthesized(init), kind);
      for (const identifier of boundNames(id)) this.declare(identifier, holds, kind === 'var' ? 0 : end);
    }
  }

  /**
   * Declares what a block's own statements do, which is all but `var`.
   * @param {Node[]} statements
   */
  declareLexical(statements) {
    for (const statement of statements) {
      const node = declarationIn(statement);
      if (node.type === 'VariableDeclaration') {
        if (node.kind !== 'var') this.declareVariables(node);
      } else if (node.type === 'ImportDeclaration') {
        for (const { local } of node.specifiers) this.declare(local, 'module', 0);
      } else if ((node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration') && node.id) {
        this.declare(node.id, 'function', 0);
      }
    }
  }

  /**
   * Declares everything in a function's body, whose parameters are in the parent scope.
   * @param {Node[]} statements
   * @returns {boolean} whether a declared function shares its name with anything else there
   */
  declareBody(statements) {
    const parameters = /** @type {Scope} */ (this.parent).names;
    const hoisted = statements.reduce((found, statement) => hoistedFrom(statement, found), []);
    const uses = new Map([['arguments', 1]]);
    this.declareLexical(statements);
    for (const node of hoisted) {
      const isVar = node.type === 'VariableDeclaration';
      const names = isVar ? declaredNames(node) : [node.id];
      for (const { name } of names) uses.set(name, (uses.get(name) || 0) + 1);
      if (isVar) this.declareVariables(node);
      else this.declare(node.id, 'function', 0);
    }
    this.variables.sort((a, b) => a.position - b.position);
    // A `var` that repeats a parameter goes on with its value.
    for (const [name, parameter] of parameters) {
      const repeated = this.names.get(name);
      if (repeated && repeated.holds === 'data' && parameter.holds === 'data') this.names.delete(name);
    }
    return statements.map(declarationIn).some(({ type, id }) =>
      type === 'FunctionDeclaration' && id !== null && (uses.get(id.name) !== 1 || parameters.has(id.name)));
  }

  /** @param {string} name */
  resolve(name) {
    for (let scope = /** @type {Scope | null} */ (this); scope !== null; scope = scope.parent) {
      const binding = scope.names.get(name);
      if (binding !== undefined) return binding;
    }
    return undefined;
  }
}

/**
 * @param {Node} init
 * @param {string} kind
 * @returns {Binding['holds']}
 */
function initialContent(init, kind) {
  const root = rootObject(init);
  if (root.type === 'CallExpression' && root.callee.name === 'require') return 'module';
  return kind === 'const' && isFunctionOrClass(init) ? 'function' : 'data';
}

/**
 * @param {Node} statement
 * @returns {Node} what stands behind its labels or its `export`
 */
function declarationIn(statement) {
  while (statement.type === 'LabeledStatement') statement = statement.body;
  return statement.declaration || statement;
}

/** @param {Node} declaration */
function declaredNames({ declarations }) {
  /** @type {Node[]} */
  const found = [];
  for (const { id } of declarations) boundNames(id, found);
  return found;
}

/** @param {Node} node */
function holdsStatements({ type }) {
  if (type === 'ExpressionStatement') return false;
  return type.endsWith('Statement') || type.startsWith('Export') || type === 'SwitchCase' || type === 'CatchClause';
}

/**
 * @param {Node} node
 * @param {Node[]} found
 * @returns {Node[]} the `var` and function declarations in it; sloppy mode hoists the latter too
 */
function hoistedFrom(node, found) {
  if (node.type === 'FunctionDeclaration' ? node.id !== null : node.kind === 'var') found.push(node);
  else if (holdsStatements(node)) someChild(node, hoistedFrom, found);
  return found;
}

module.exports = { Scope, declarationIn };
