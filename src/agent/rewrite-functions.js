// Rules for everything that has a frame: functions, a file's top level, and parts of a class.
'use strict';

const { TRACER } = require('./insertions');
const { needsNoFrame } = require('./quiet-code');
const { visitResult, visitStatement } = require('./rewrite-statements');
const { Scope, declarationIn } = require('./scopes');
const { contains, isAwait, isCall, isFunctionOrClass, keyName, unparenthesized } = require('./syntax');
const { FRAME, RESULT, visit, insert, through, addSite, addStop } = require('./walker');

/**
 * @typedef {import('./syntax').Node} Node
 * @typedef {import('./walker').Context} Context
 * @typedef {import('./sites').Site} Site
 *
 * @typedef {object} Entry How a body gets its frame.
 * @property {boolean} suspends
 * @property {boolean} [early] Its frame may be there already, from defaults or class fields.
 * @property {boolean} [isTight] It only computes; see tight-loops.js.
 * @property {boolean} [isBare] It may hold imports, exports or globals, so no block can wrap it.
 */

const COMMONJS_PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];
/** The depth of the top frame, for code that runs before its function's variables exist. */
const TOP = `${TRACER}.top()`;

/**
 * @param {{unit: Context['unit'], frame: Context['frame'] | null, scope: Context['scope'] | null}} outer
 * @param {Site} site
 * @param {number} createdAt
 * @returns {Context} that of its parameters
 */
function newFrame({ unit, frame: parent, scope }, site, createdAt) {
  const frame = { site, parent, createdAt, mentions: [], captured: new Set(), stops: [], callsEval: false };
  unit.frames.push(frame);
  return {
    unit, frame, scope: new Scope(scope, frame, site.start), depth: '', tracer: TRACER, statement: 0, loop: null,
    quoted: false,
  };
}

/**
 * @param {Context} parameters
 * @param {number} start
 * @param {Entry} entry
 */
function bodyOf(parameters, start, { suspends, early, isTight }) {
  const { frame, scope } = parameters;
  const enter = `${TRACER}.${early ? 'enterOnce' : isTight ? 'tight.enter' : 'enter'}(${frame.site.id})`;
  return {
    context: { ...parameters, scope: new Scope(scope, frame, start), depth: suspends ? `${FRAME}.here()` : FRAME },
    prologue: `;var ${FRAME}=${suspends ? `${TRACER}.activate(${enter})` : enter},${RESULT}=${TRACER};`,
    exit: suspends ? `${FRAME}.exit(${RESULT})` : `${TRACER}.exit(${FRAME},${RESULT})`,
  };
}

/**
 * @param {Node[]} statements
 * @param {number} emptyAt where to write if there are none
 * @param {Context} parameters
 * @param {Entry} entry
 */
function visitBody(statements, emptyAt, parameters, entry) {
  const code = statements.filter((statement) => statement.directive === undefined);
  const end = statements.length > 0 ? statements[statements.length - 1].end : emptyAt;
  const start = code.length > 0 ? code[0].start : end;
  const { context, prologue, exit } = bodyOf(parameters, start, entry);
  const sharesNames = context.scope.declareBody(code);
  const opening = insert(context, start, prologue);
  const guards = code.map((statement) => {
    const before = insert(context, statement.start, '');
    visitStatement(statement, context);
    return { statement, before, after: insert(context, statement.end, '') };
  });
  const declaresFunction = code.some((statement) => declarationIn(statement).type === 'FunctionDeclaration');
  if (!entry.isBare && !sharesNames && !(declaresFunction && context.frame.callsEval)) {
    opening.text += 'try{';
    insert(context, end, `;${RESULT}=0}finally{${exit}}`);
    return;
  }
  // In a block its functions would mean something else. Whoever catches an exception pops the frame.
  for (const { statement, before, after } of guards) {
    if (!contains(statement, ({ type }) => type === 'ReturnStatement')) continue;
    before.text = 'try{';
    after.text = `}finally{if(${RESULT}!==${TRACER})${exit}}`;
  }
  insert(context, end, `;${RESULT}=0;${exit};`);
}

/**
 * @param {Node} body
 * @param {Context} parameters
 * @param {Entry} entry
 */
function visitExpressionBody(body, parameters, entry) {
  const { context, prologue, exit } = bodyOf(parameters, body.start, entry);
  const site = addSite(context, 'statement', body);
  site.statement = context.statement = site.id;
  insert(context, body.start, `{${prologue}try{`);
  addStop(context, site, body.start);
  insert(context, body.start, 'return ');
  visitResult(body, context);
  insert(context, body.end, `}finally{${exit}}}`);
}

/**
 * Only calls need a frame to stand on; and a wrapped class would lose the name that it is given.
 * @param {Node | null} value
 */
function needsFrame(value) {
  return value !== null && !isFunctionOrClass(unparenthesized(value)) && contains(value, isCall);
}

/**
 * Puts a function's frame on the stack while an expression outside its body is evaluated.
 * @param {Node} value
 * @param {Context} context
 * @param {Site} site
 * @param {boolean} bodyFollows whether the frame stays for the body
 * @param {() => void} visitValue
 */
function withFrame(value, context, site, bodyFollows, visitValue) {
  const [enter, exit] = bodyFollows ? ['enterOnce', 'keep'] : ['enter', 'exitWith'];
  insert(context, value.start, `${through(exit)}${TRACER}.${enter}(${site.id}),`);
  visitValue();
  insert(context, value.end, ')');
}

/**
 * @param {Node} pattern a parameter, or part of one
 * @param {Context} context
 * @param {boolean} bodyFollows A generator's body waits for the first `next`.
 */
function visitParameter(pattern, context, bodyFollows) {
  if (pattern.type === 'AssignmentPattern' && needsFrame(pattern.right)) {
    visitParameter(pattern.left, context, bodyFollows);
    const visitValue = () => visit(pattern.right, { ...context, depth: TOP });
    withFrame(pattern.right, context, context.frame.site, bodyFollows, visitValue);
  } else if (pattern.type === 'AssignmentPattern') {
    visitParameter(pattern.left, context, bodyFollows);
    unparenthesized(pattern.right).givenName = keyName(pattern.left);
    visit(pattern.right, context);
  } else if (pattern.type === 'Property' && !pattern.computed) {
    visitParameter(pattern.value, context, bodyFollows);
  } else if (pattern.type === 'ObjectPattern' || pattern.type === 'ArrayPattern') {
    for (const part of pattern.properties || pattern.elements) if (part) visitParameter(part, context, bodyFollows);
  } else {
    visit(pattern, context);
  }
}

/**
 * @param {Node} node
 * @param {Context} context
 */
function functionSite(node, context) {
  const plainKind = node.async ? 'async_function' : 'function';
  const generatorKind = node.async ? 'async_generator' : 'generator';
  const name = node.id ? node.id.name : node.givenName;
  const site = addSite(context, node.generator ? generatorKind : plainKind, node.method || node, name);
  site.detailStart = node.body.start;
  site.detailEnd = node.body.end;
  return site;
}

/**
 * @param {Node} node
 * @param {Context} context
 * @returns {Context} with the name that a function or class expression has inside itself
 */
function withOwnName(node, context) {
  if (!node.id || node.type.endsWith('Declaration')) return context;
  const scope = new Scope(context.scope, context.frame, node.start);
  scope.declare(node.id, 'function', 0);
  return { ...context, scope };
}

/**
 * A copy, so that the syntax tree can go.
 * @param {{start: number, end: number}} node
 * @param {Context} context
 */
function noteSpan({ start, end }, { unit }) {
  unit.spans.push({ start, end });
}

/**
 * @param {Node} node
 * @param {Context} context
 */
function visitFunction(node, context) {
  const { body, params } = node;
  noteSpan(node.method || node, context);
  if (!node.expression && body.body.length > 0 && body.body[0].directive === 'use asm') return;
  const callsBefore = context.unit.calls;
  const createdAt = node.type === 'FunctionDeclaration' ? context.scope.start : node.start;
  const parameters = newFrame(withOwnName(node, context), node.site || functionSite(node, context), createdAt);
  for (const pattern of params) parameters.scope.declarePattern(pattern, body.start);
  for (const pattern of params) visitParameter(pattern, parameters, !node.generator);
  const early = !node.generator && (node.site !== undefined || context.unit.calls > callsBefore);
  const suspends = node.async || node.generator;
  const entry = { suspends, early, isTight: needsNoFrame(node, context.unit) };
  if (node.expression) visitExpressionBody(body, parameters, entry);
  else visitBody(body.body, body.start + 1, parameters, entry);
  context.unit.calls = callsBefore;
}

/**
 * @param {Node} member a field or a static block
 * @param {Context} context
 */
function initializerOf(member, context) {
  const name = member.static === false ? '<instance_members_initializer>' : '<static_initializer>';
  const site = addSite(context, 'function', member, name);
  site.detailStart = member.start;
  site.detailEnd = member.end;
  return newFrame(context, site, member.start);
}

/**
 * V8 runs the fields inside the constructor: before a base class's body, or within `super()`.
 * @param {Node} field
 * @param {Node} owner the class
 * @param {Node | undefined} constructor
 * @param {Context} context
 */
function visitField(field, owner, constructor, context) {
  const { value } = field;
  if (!needsFrame(value)) return visit(value, { ...context, depth: '', quoted: false });
  const inner = { ...initializerOf(field, context), depth: TOP };
  const initialize = () => withFrame(value, inner, inner.frame.site, false, () => visit(value, inner));
  if (field.static || (constructor && owner.superClass)) return initialize();
  const holder = constructor || owner;
  holder.site = holder.site || functionSite(holder, context);
  return withFrame(value, inner, holder.site, constructor !== undefined, initialize);
}

/**
 * @param {Node} node
 * @param {Context} outer
 */
function visitClass(node, outer) {
  const context = withOwnName(node, outer);
  /** @type {Node[]} */
  const members = node.body.body;
  noteSpan(node, context);
  visit(node.superClass, context);
  for (const member of members) {
    if (member.computed) visit(member.key, context);
    if (!member.value) continue;
    const ownName = member.computed ? '' : keyName(member.key);
    const className = node.id ? node.id.name : node.givenName;
    unparenthesized(member.value).givenName = member.kind === 'constructor' ? className : ownName;
    if (member.type === 'MethodDefinition') member.value.method = { start: member.start, end: member.end };
  }
  const constructor = members.find(({ kind }) => kind === 'constructor');
  for (const member of members) {
    if (member.type === 'PropertyDefinition') visitField(member, node, constructor && constructor.value, context);
  }
  for (const member of members) {
    if (member.type === 'MethodDefinition') visit(member.value, context);
    if (member.type !== 'StaticBlock') continue;
    visitBody(member.body, member.end - 1, initializerOf(member, context), { suspends: false });
  }
}

/**
 * @param {Node} program
 * @param {import('./walker').Unit} unit
 * @param {boolean} isModule
 */
function visitProgram(program, unit, isModule) {
  const outside = { unit, frame: null, scope: null, statement: 0 };
  const parameters = newFrame(outside, addSite(outside, 'script', { start: 0, end: unit.source.length }), 0);
  const isBare = isModule || unit.inPage;
  if (!isBare) for (const name of COMMONJS_PARAMETERS) parameters.scope.declare({ name, start: 0 }, 'module', 0);
  const suspends = isModule && contains(program, isAwait);
  // With no statement to stand beside, our code could land in a comment.
  if (program.body.length > 0) visitBody(program.body, 0, parameters, { suspends, isBare });
}

/** @type {Record<string, (node: Node, context: Context) => void>} */
const functionRules = {
  FunctionDeclaration: visitFunction,
  FunctionExpression: visitFunction,
  ArrowFunctionExpression: visitFunction,
  ClassDeclaration: visitClass,
  ClassExpression: visitClass,
};

module.exports = { COMMONJS_PARAMETERS, functionRules, visitProgram };
