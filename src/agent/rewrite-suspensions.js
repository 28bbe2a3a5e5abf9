// Rules for await, yield and for await, at which a frame leaves the stack and comes back.
'use strict';

const { enums } = require('../events/events.json');
const { TRACER } = require('./insertions');
const { dottedName, unparenthesized } = require('./syntax');
const { FRAME, visit, visitQuoted, insert, through, addSite } = require('./walker');

/**
 * @typedef {import('./syntax').Node} Node
 * @typedef {import('./walker').Context} Context
 */

/** What V8 calls an expression that it does not spell out in an error. */
const UNSPELLED = '(intermediate value)';
/** In a plain generator, of any other operand that is not iterable, V8 names the value. */
const QUOTED_AFTER_YIELD = new Set(['MemberExpression', 'CallExpression', 'NewExpression']);
/** Optional chaining came to V8 just after this method. */
const hasOptionalChains = typeof (/** @type {any} */ (Promise).any) === 'function';

/**
 * @param {Node} node
 * @returns {string} how V8 would quote it
 */
function quotation(node) {
  const inner = unparenthesized(node);
  if (inner.type === 'Literal') return inner.raw.length < 20 ? inner.raw : UNSPELLED;
  return inner.type === 'CallExpression' ? `${quotation(inner.callee)}(...)` : dottedName(inner) || UNSPELLED;
}

/**
 * @param {string} text
 * @returns {string} a string literal that adds no line
 */
function literal(text) {
  return JSON.stringify(text.replace(/\s/g, ' '));
}

/**
 * Visits an expression whose value will be iterated.
 * @param {Node | null} node
 * @param {Context} context
 */
function visitIterable(node, context) {
  if (node !== null) unparenthesized(node).iterated = true;
  visitQuoted(node, context);
}

/**
 * Visits what a for-of loop iterates. After a call on a later line, the frame goes back to the loop's.
 * @param {Node} loop
 * @param {import('./sites').Site} site the loop's
 * @param {Context} context
 */
function visitLoopIterable({ start, right }, site, context) {
  const opening = insert(context, right.start, '');
  visitIterable(right, context);
  const { anchor, callee } = unparenthesized(right);
  if (anchor === undefined || !context.unit.source.slice(start, anchor).includes('\n')) return;
  opening.text = through('iterable');
  const complaint = literal(`${quotation(callee)} is not a function or its return value is not iterable`);
  insert(context, right.end, `,${site.id},${context.depth},${complaint})`);
}

/**
 * @param {Node} loop
 * @param {Context} context
 */
function visitAsyncIterable({ start, left, right }, context) {
  const site = addSite(context, 'await', { start, end: right.end });
  site.anchor = left.start;
  const orCallee = unparenthesized(right).type === 'CallExpression' ? 'a function or its return value is not ' : '';
  insert(context, right.start, through('delegate'));
  visit(right, context);
  const complaint = literal(`${quotation(right)} is not ${orCallee}async iterable`);
  insert(context, right.end, `,${FRAME},${site.id},${complaint})`);
}

/**
 * @param {Node} node
 * @param {Context} context
 * @param {'await' | 'yield'} kind
 * @param {string} method the tracer's, which sees the operand
 */
function visitSuspension(node, context, kind, method) {
  const site = addSite(context, kind, node);
  context.unit.calls++;
  // V8 quotes an optional chain just as it does an await.
  const resume = node.iterated ? 'resumeIterable' : 'resume';
  insert(context, node.start, context.quoted && hasOptionalChains ? `${TRACER}?.${resume}(` : through(resume));
  if (node.argument === null) {
    insert(context, node.end, `${through(method)}void 0`);
  } else {
    insert(context, node.argument.start, through(method));
    visitQuoted(node.argument, context, false);
    if (node.delegate) site.anchor = unparenthesized(node.argument).anchor || node.argument.start;
  }
  const isSync = context.frame.site.kind === enums.site_kind.generator;
  const isQuoted = node.delegate && (!isSync || QUOTED_AFTER_YIELD.has(unparenthesized(node.argument).type));
  const complaint = isQuoted ? `,${literal(`yield* ${UNSPELLED} is not iterable`)}` : '';
  insert(context, node.end, `,${FRAME},${site.id}${complaint}),${FRAME})`);
}

/**
 * @param {Node | undefined} declaration
 * @param {Context} context
 * @returns {string} code to follow it with, if it is an `await using`
 */
function disposalNotice(declaration, context) {
  if (!declaration || declaration.kind !== 'await using') return '';
  const { id } = addSite(context, 'await', declaration);
  return `;using ${TRACER}${id}=${TRACER}.beforeDisposal(${FRAME},${id});`;
}

/** @type {Record<string, (node: Node, context: Context) => void>} */
const suspensionRules = {
  AwaitExpression: (node, context) => visitSuspension(node, context, 'await', 'wait'),

  YieldExpression(node, context) {
    const awaitsOperand = context.frame.site.kind === enums.site_kind.async_generator;
    visitSuspension(node, context, 'yield', node.delegate ? 'delegate' : awaitsOperand ? 'wait' : 'leave');
  },
};

module.exports = { suspensionRules, visitIterable, visitLoopIterable, visitAsyncIterable, disposalNotice, quotation, literal };
