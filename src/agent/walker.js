// The walk over one file's syntax tree, and what its rules share.
'use strict';

const { enums } = require('../events/events.json');
const { TRACER } = require('./insertions');
const { someChild } = require('./syntax');

/**
 * @typedef {import('./syntax').Node} Node
 * @typedef {InstanceType<typeof import('./scopes').Scope>} Scope
 * @typedef {import('./scopes').Binding} Binding
 * @typedef {import('./insertions').Insertion} Insertion
 * @typedef {import('./sites').Site} Site
 *
 * @typedef {object} Frame A function, or a file's top level.
 * @property {Site} site
 * @property {Frame | null} parent
 * @property {number} createdAt the offset from which it exists, hoisting considered
 * @property {Binding[]} mentions the variables that it names, in source order
 * @property {Set<Binding>} captured those of them that an outer function declares
 * @property {Stop[]} stops
 * @property {boolean} callsEval
 *
 * @typedef {object} Stop A place where a statement is about to run.
 * @property {Site} site
 * @property {Insertion} insertion
 * @property {Context} context
 * @property {number} mentionsBefore
 *
 * @typedef {object} Unit One file, while it is rewritten.
 * @property {string} source
 * @property {Node} program
 * @property {import('./definitions').Definitions | null} definitions once they have been needed
 * @property {boolean} mayHaveGetters
 * @property {boolean} inPage It runs in a browser, where scripts share their top level and promises have no hooks.
 * @property {number} firstSite
 * @property {Site[]} sites
 * @property {Frame[]} frames
 * @property {Insertion[]} insertions
 * @property {number} calls how many calls, awaits and yields the walk has passed
 * @property {{start: number, end: number}[]} spans of the functions and classes that it has passed
 *
 * @typedef {object} Loop
 * @property {Site | null} iterator where it stands while it asks its iterator, if it has one
 * @property {string[]} labels
 * @property {Loop | null} outer
 *
 * @typedef {object} Context
 * @property {Unit} unit
 * @property {Frame} frame
 * @property {Scope} scope
 * @property {string} depth code that gives the frame's depth; "" where no frame is known
 * @property {string} tracer code that gives what to tell of stops and calls; see tight-loops.js
 * @property {number} statement the site of the statement
 * @property {Loop | null} loop
 * @property {boolean} quoted V8 may quote this expression in an error, so its shape must stay.
 */

/** A frame's own variables: its depth or Activation, and its result, which is TRACER until it has one. */
const FRAME = `${TRACER}f`;
const RESULT = `${TRACER}r`;

/** @type {Record<string, ((node: Node, context: Context) => void) | undefined>} */
const rules = Object.create(null);

/**
 * @param {Node | null | undefined} node
 * @param {Context} context
 */
function visit(node, context) {
  if (!node) return;
  const rule = rules[node.type];
  if (rule === undefined) someChild(node, visit, context);
  else rule(node, context);
}

/**
 * @param {Node | null} node
 * @param {Context} context
 * @param {boolean} [quoted]
 */
function visitQuoted(node, context, quoted = true) {
  visit(node, context.quoted === quoted ? context : { ...context, quoted });
}

/**
 * @param {Context} context
 * @param {number} offset
 * @param {string} text
 */
function insert({ unit }, offset, text) {
  const insertion = { offset, order: unit.insertions.length, text };
  unit.insertions.push(insertion);
  return insertion;
}

/**
 * The start of a call to the tracer that takes an expression of the program. Written as a plain
 * method call, it would lend its name to the anonymous functions in that expression.
 * @param {string} method
 * @param {string} [tracer]
 */
function through(method, tracer = TRACER) {
  return `(0,${tracer}.${method})(`;
}

/**
 * @param {{unit: Unit, frame: Frame | null, statement: number}} context
 * @param {keyof typeof enums.site_kind} kind
 * @param {{start: number, end: number}} range
 * @param {string} [name]
 * @returns {Site}
 */
function addSite({ unit, frame, statement }, kind, { start, end }, name = '') {
  const id = unit.firstSite + unit.sites.length;
  const site = {
    id, kind: enums.site_kind[kind], start, end, anchor: start, name, detailStart: 0, detailEnd: 0,
    owner: frame === null ? 0 : frame.site.id, statement, last: id, watch: 0, method: null,
    reached: 0, outermost: 0, streak: null,
  };
  unit.sites.push(site);
  return site;
}

/**
 * Keeps room for a statement's report, which is written once every variable is known.
 * @param {Context} context
 * @param {Site} site
 * @param {number} offset
 */
function addStop(context, site, offset) {
  const { stops, mentions } = context.frame;
  stops.push({ site, insertion: insert(context, offset, ''), context, mentionsBefore: mentions.length });
}

/** @param {Frame} frame */
function canSuspend({ site }) {
  return site.kind !== enums.site_kind.function && site.kind !== enums.site_kind.script;
}

module.exports = {
  FRAME, RESULT, rules, visit, visitQuoted, insert, through, addSite, addStop, canSuspend,
};
