// Rules for calls, which tell the tracer where the frame stands, and for names.
'use strict';

const { hasGetter } = require('./definitions');
const { TRACER } = require('./insertions');
const { globalObject, keywords } = require('./parser');
const { literal, quotation, visitIterable } = require('./rewrite-suspensions');
const { calleeName, isFunction, keyName, rootObject, unparenthesized } = require('./syntax');
const { visit, visitQuoted, insert, through, addSite } = require('./walker');

/**
 * @typedef {import('./syntax').Node} Node
 * @typedef {import('./walker').Context} Context
 * @typedef {import('./sites').Site} Site
 */

const CALLBACK_FIRST = new Set([
  'setTimeout', 'setInterval', 'setImmediate', 'nextTick', 'queueMicrotask', 'then', 'catch', 'finally',
]);
const SPACE_AND_COMMENTS = /(?:\s|\?\.|\/\/.*|\/\*[^]*?\*\/)*/y;

/**
 * @param {Node[]} args
 * @param {string} name the callee's
 * @param {Context} context
 * @returns {Node | undefined}
 */
function likelyCallback(args, name, { scope }) {
  const takesCallbackFirst = CALLBACK_FIRST.has(name.slice(name.lastIndexOf('.') + 1));
  if (takesCallbackFirst) return args.find((arg) => arg.type !== 'Literal' && arg.name !== 'undefined');
  const namesFunction = (/** @type {Node} */ arg) => {
    const binding = arg.type === 'Identifier' && scope.resolve(arg.name);
    return binding && binding.holds === 'function';
  };
  const last = args[args.length - 1];
  return args.find(isFunction) || args.find(namesFunction) || (last && calleeName(last) ? last : undefined);
}

/**
 * @param {Node} call
 * @param {string} source
 * @returns {number} where V8 places the call: at the name before its parenthesis, or else at that
 */
function callAnchor({ callee, optional }, source) {
  const last = callee.type === 'MemberExpression' && !callee.computed ? callee.property : callee;
  if (last.type === 'Identifier' && !optional && !keywords.has(last.name)) return last.start;
  SPACE_AND_COMMENTS.lastIndex = callee.end;
  SPACE_AND_COMMENTS.test(source);
  return SPACE_AND_COMMENTS.lastIndex;
}

/**
 * Code put before a name that does not exist would move the place of its ReferenceError.
 * @param {Node} callee
 * @param {Context} context
 */
function mayBeUndefined(callee, { scope }) {
  const { type, name } = rootObject(callee);
  return type === 'Identifier' && !scope.resolve(name) && !(name in globalObject);
}

/**
 * Visits a call, and reports it as late as can be: once its last argument has a value.
 * @param {Node} node
 * @param {Context} context
 * @param {Site} site
 * @param {Node | null} callee
 * @param {Node[]} args
 */
function visitCall(node, context, site, callee, args) {
  const { unit, depth } = context;
  const last = args[args.length - 1];
  const operand = last && (last.type === 'SpreadElement' ? last.argument : last);
  const callsBefore = unit.calls;
  const before = insert(context, node.start, '');
  visitQuoted(callee, context);
  for (const arg of args.slice(0, -1)) visitQuoted(arg, context, false);
  const opening = insert(context, operand ? operand.start : node.start, '');
  visitQuoted(last, context, false);
  const callsNothingElse = unit.calls++ === callsBefore;
  if (depth === '') return;

  const place = `${site.id},${depth}`;
  if (last && last === operand) {
    const isSequence = node.type === 'TaggedTemplateExpression';
    opening.text = through('argument', context.tracer) + (isSequence ? '(' : '');
    insert(context, operand.end, `${isSequence ? ')' : ''},${place})`);
  } else if (callsNothingElse && !context.quoted && !mayBeUndefined(callee, context)) {
    before.text = `(${context.tracer}.at(${place}),`;
    insert(context, node.end, ')');
  } else if (last) {
    opening.text = through('spread');
    insert(context, operand.end, `,${place},${literal(quotation(operand))})`);
  } else if (node.type !== 'TaggedTemplateExpression') {
    const nothing = `...${TRACER}.noArguments(${place})`;
    if (node.end === callee.end) insert(context, node.end, `(${nothing})`);
    else insert(context, node.end - 1, nothing);
  }
}

/**
 * @param {Node} node
 * @param {Context} context
 */
function visitCallOrNew(node, context) {
  const isNew = node.type === 'NewExpression';
  const name = calleeName(node.callee);
  const site = addSite(context, 'call', node, isNew ? `new ${name}`.trim() : name);
  if (!isNew) site.anchor = callAnchor(node, context.unit.source);
  node.anchor = site.anchor;
  const callback = likelyCallback(node.arguments, name, context);
  if (callback) {
    site.detailStart = callback.start;
    site.detailEnd = callback.end;
  }
  if (name === 'eval') context.frame.callsEval = true;
  if (context.unit.inPage) visitCallInPage(node, context, site);
  else visitCall(node, context, site, node.callee, node.arguments);
}

/**
 * With no promise hooks, the tracer learns of promises from the calls that give them.
 * @param {Node} node
 * @param {Context} context
 * @param {Site} site
 */
function visitCallInPage(node, context, site) {
  const { callee } = node;
  const makesPromise = node.type === 'NewExpression' && callee.name === 'Promise';
  const showsResult = !makesPromise && !context.quoted;
  if (showsResult) insert(context, node.start, through('got'));
  if (makesPromise) insert(context, callee.start, `(${through('constructorFor')}`);
  if (makesPromise) insert(context, callee.end, '))');
  visitCall(node, context, site, callee, node.arguments);
  if (showsResult) insert(context, node.end, ')');
}

/**
 * A getter is called from its name's line, which need not be the statement's.
 * @param {Node} node
 * @param {Context} context
 */
function visitMember(node, context) {
  const { object, property, computed } = node;
  const { unit, depth } = context;
  const mayWrap = !computed && !node.isTarget && !context.quoted && depth !== '' && object.type !== 'Super';
  if (node.isTarget) object.isTarget = true;
  if (!mayWrap || !hasGetter(keyName(property), unit) || mayBeUndefined(node, context)) {
    visit(object, context);
    if (computed) visit(property, context);
    return;
  }
  // V8 places a member that follows a call at its dot, and any other at its name.
  const followsCall = rootObject(node).type === 'CallExpression';
  insert(context, object.start, `${followsCall ? '' : '('}${through('argument', context.tracer)}`);
  visit(object, context);
  insert(context, object.end, `,${addSite(context, 'statement', property).id},${depth})${followsCall ? '' : ')'}`);
}

/**
 * Visits `target = value`, in any of its forms.
 * @param {Node} target
 * @param {Node | null} value
 * @param {Context} context
 */
function visitAssignment(target, value, context) {
  // V8 names an anonymous function after the target's text.
  target.isTarget = true;
  visit(target, context);
  if (value === null) return;
  const key = target.type === 'MemberExpression' && !target.computed ? target.property : target;
  unparenthesized(value).givenName = keyName(key);
  if (target.type === 'ArrayPattern') visitIterable(value, context);
  else visitQuoted(value, context, context.quoted || target.type === 'ObjectPattern');
}

/** @type {Record<string, (node: Node, context: Context) => void>} */
const expressionRules = {
  CallExpression: visitCallOrNew,
  NewExpression: visitCallOrNew,

  TaggedTemplateExpression(node, context) {
    const site = addSite(context, 'call', node, calleeName(node.tag));
    site.anchor = node.quasi.start;
    visitCall(node, context, site, node.tag, node.quasi.expressions);
  },

  ImportExpression(node, context) {
    const args = node.options ? [node.source, node.options] : [node.source];
    visitCall(node, context, addSite(context, 'call', node, 'import'), null, args);
  },

  Identifier({ name }, { scope, frame }) {
    const binding = scope.resolve(name);
    if (binding === undefined || binding.holds !== 'data') return;
    frame.mentions.push(binding);
    if (binding.scope.frame !== frame) frame.captured.add(binding);
  },

  MemberExpression: visitMember,

  Property(node, context) {
    if (node.computed) visit(node.key, context);
    else unparenthesized(node.value).givenName = keyName(node.key);
    if (node.method || node.kind !== 'init') node.value.method = { start: node.start, end: node.end };
    visit(node.value, context);
  },

  VariableDeclarator: (node, context) => visitAssignment(node.id, node.init, context),
  AssignmentExpression: (node, context) => visitAssignment(node.left, node.right, context),
  AssignmentPattern: (node, context) => visitAssignment(node.left, node.right, context),
  SpreadElement: (node, context) => visitQuoted(node.argument, context),
  // Parentheses would end the chain's short circuit.
  ChainExpression: (node, context) => visitQuoted(node.expression, context),
  ArrayExpression(node, context) {
    for (const item of node.elements) {
      if (item !== null && item.type === 'SpreadElement') visitIterable(item.argument, context);
      else visit(item, context);
    }
  },
  MetaProperty() {},
  Literal() {},
};

module.exports = { expressionRules };
