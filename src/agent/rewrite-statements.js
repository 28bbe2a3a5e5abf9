// Rules for statements: a stop before each, and one in each iteration of a loop.
'use strict';

const { enums } = require('../events/events.json');
const { TRACER } = require('./insertions');
const { isTight } = require('./quiet-code');
const { Scope, declarationIn } = require('./scopes');
const { disposalNotice, visitAsyncIterable, visitLoopIterable } = require('./rewrite-suspensions');
const { FRAME, RESULT, visit, insert, through, addSite, addStop, canSuspend } = require('./walker');

/**
 * @typedef {import('./syntax').Node} Node
 * @typedef {import('./walker').Context} Context
 */

const NO_STEP = new Set([
  'EmptyStatement', 'BlockStatement', 'FunctionDeclaration', 'ImportDeclaration', 'ExportAllDeclaration',
  'ExportNamedDeclaration',
]);

/**
 * @param {Context} context
 * @param {Node} node
 * @returns {Context}
 */
function inNewScope(context, node) {
  return { ...context, scope: new Scope(context.scope, context.frame, node.start) };
}

/**
 * @param {Node} node
 * @param {Context} context
 */
function visitStatement(node, context) {
  if (NO_STEP.has(declarationIn(node).type)) {
    visit(node, context);
    return;
  }
  const site = addSite(context, 'statement', node);
  site.statement = site.id;
  addStop(context, site, node.start);
  visit(node, { ...context, statement: site.id });
  insert(context, node.end, disposalNotice(node, context));
}

/**
 * Visits a statement that stands where only one may.
 * @param {Node | null} node
 * @param {Context} context
 */
function visitBranch(node, context) {
  if (node === null) return;
  const braced = !NO_STEP.has(declarationIn(node).type);
  if (braced) insert(context, node.start, '{');
  visitStatement(node, context);
  if (braced) insert(context, node.end, '}');
}

/**
 * @param {Node} block
 * @param {Context} context
 */
function visitBlock(block, context) {
  const inner = inNewScope(context, block);
  inner.scope.declareLexical(block.body);
  for (const statement of block.body) visitStatement(statement, inner);
}

/**
 * @param {import('./walker').Loop | null} loop
 * @param {Context} context
 * @returns {string} code that puts the frame where V8 has it while the loop calls its iterator
 */
function backAtIterator(loop, context) {
  return loop === null || loop.iterator === null ? '' : `${context.tracer}.at(${loop.iterator.id},${context.depth});`;
}

/**
 * @param {Node} node
 * @param {Context} context
 */
function visitLoop(node, context) {
  const site = addSite(context, 'loop', node);
  let inner = inNewScope(context, node);
  const head = node.init || node.left;
  if (head && head.type === 'VariableDeclaration' && head.kind !== 'var') {
    inner.scope.declareVariables(head);
    if (node.right) for (const binding of inner.scope.variables) binding.ready = node.right.end;
  }
  visit(head, inner);
  if (node.await) visitAsyncIterable(node, inner);
  else if (node.type === 'ForOfStatement') visitLoopIterable(node, site, inner);
  else visit(node.right, inner);

  if (isTight(node, context.unit)) inner = { ...inner, tracer: `${TRACER}.tight` };
  const iterator = node.type === 'ForOfStatement' && !node.await ? site : null;
  const loop = { iterator, labels: node.labels || [], outer: context.loop };
  insert(context, node.body.start, `{${disposalNotice(node.left, context)}`);
  addStop(inner, site, node.body.start);
  visit(node.test, inner);
  visit(node.update, inner);
  visitStatement(node.body, { ...inner, loop });
  insert(context, node.body.end, `;${backAtIterator(loop, inner)}}`);
  site.last = context.unit.firstSite + context.unit.sites.length - 1;
}

/**
 * Visits what a function returns, and notes that it did not throw.
 * @param {Node} value
 * @param {Context} context
 */
function visitResult(value, context) {
  const { unit, frame } = context;
  const opening = insert(context, value.start, '');
  const functionsBefore = unit.spans.length;
  visit(value, context);
  if (frame.site.kind === enums.site_kind.async_generator) {
    opening.text = `${RESULT}=${through('wait')}(`;
    insert(context, value.end, `),${FRAME},${addSite(context, 'await', value).id})`);
  } else if (unit.spans.length === functionsBefore) {
    opening.text = `${RESULT}=(`;
    insert(context, value.end, ')');
  } else {
    // Assigned directly, an anonymous function would be named after our variable.
    opening.text = `${RESULT}=${through('same')}(`;
    insert(context, value.end, '))');
  }
}

/**
 * @param {Node} node
 * @param {Context} context
 */
function visitTry({ block, handler, finalizer }, context) {
  const recover = `${TRACER}.recover(${context.depth});${RESULT}=${TRACER};`;
  const caught = handler && handler.param;
  // Such a pattern can read the message before the handler's first statement.
  const isPattern = caught && caught.type === 'ObjectPattern';
  if (isPattern) insert(context, block.start, '{try');
  visit(block, context);
  if (isPattern) insert(context, block.end, `catch(${TRACER}e){throw ${TRACER}.caught(${TRACER}e)}}`);
  if (handler !== null) {
    const inner = inNewScope(context, handler);
    if (caught !== null) inner.scope.declarePattern(caught, handler.body.start);
    visit(caught, inner);
    insert(context, handler.body.start + 1, caught && caught.type === 'Identifier' ? `${recover}${TRACER}.caught(${caught.name});` : recover);
    visit(handler.body, inner);
  }
  if (finalizer !== null) {
    // A return that is on its way counts only if the block lets it through.
    const pending = canSuspend(context.frame) ? `${FRAME}.outcome(${RESULT})` : RESULT;
    insert(context, finalizer.start + 1, `const ${TRACER}p=${pending};${recover}`);
    visit(finalizer, context);
    insert(context, finalizer.end - 1, `;${RESULT}=${TRACER}p`);
  }
}

/** @type {Record<string, (node: Node, context: Context) => void>} */
const statementRules = {
  BlockStatement: visitBlock,
  TryStatement: visitTry,
  ForStatement: visitLoop,
  ForInStatement: visitLoop,
  ForOfStatement: visitLoop,
  WhileStatement: visitLoop,
  DoWhileStatement: visitLoop,

  IfStatement(node, context) {
    visit(node.test, context);
    visitBranch(node.consequent, context);
    visitBranch(node.alternate, context);
  },

  SwitchStatement(node, context) {
    visit(node.discriminant, context);
    const inner = inNewScope(context, node);
    inner.scope.jumpsIn = true;
    for (const { consequent } of node.cases) inner.scope.declareLexical(consequent);
    for (const { test, consequent } of node.cases) {
      visit(test, inner);
      for (const statement of consequent) visitStatement(statement, inner);
    }
  },

  LabeledStatement(node, context) {
    node.body.labels = [node.label.name].concat(node.labels || []);
    visit(node.body, context);
  },

  ContinueStatement({ label, start }, context) {
    let { loop } = context;
    while (label !== null && loop !== null && !loop.labels.includes(label.name)) loop = loop.outer;
    insert(context, start, backAtIterator(loop, context));
  },

  ReturnStatement(node, context) {
    if (node.argument === null) insert(context, node.start, `${RESULT}=0;`);
    else visitResult(node.argument, context);
  },

  // In the body, the object could answer for our names too.
  WithStatement: (node, context) => visit(node.object, context),
  ExportNamedDeclaration: (node, context) => visit(node.declaration, context),
  BreakStatement() {},
  ImportDeclaration() {},
  ExportAllDeclaration() {},
};

module.exports = { statementRules, visitStatement, visitResult };
