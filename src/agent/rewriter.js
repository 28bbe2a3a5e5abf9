// Adds calls to the tracer to a program's text. It only inserts, and never adds a line.
'use strict';

const acorn = require('acorn');
const { insertAll } = require('./insertions');
const { expressionRules } = require('./rewrite-expressions');
const { functionRules, visitProgram } = require('./rewrite-functions');
const { statementRules } = require('./rewrite-statements');
const { suspensionRules } = require('./rewrite-suspensions');
const { rules } = require('./walker');
const { writeStops } = require('./watches');

Object.assign(rules, statementRules, expressionRules, suspensionRules, functionRules);

/**
 * @param {string} source
 * @param {boolean} isModule
 * @throws {SyntaxError} with the offset in `pos`
 */
function parse(source, isModule) {
  return acorn.parse(source, { ecmaVersion: 'latest', sourceType: isModule ? 'module' : 'commonjs', preserveParens: true });
}

/**
 * @param {string} source
 * @param {boolean} isModule
 * @param {{site: number, binding: number, watch: number}} firstIds
 */
function rewrite(source, isModule, firstIds) {
  /** @type {import('./walker').Unit} */
  const unit = { source, firstSite: firstIds.site, sites: [], frames: [], insertions: [], calls: 0, functions: 0 };
  visitProgram(parse(source, isModule), unit, isModule);
  const { bindings, watches } = writeStops(unit, firstIds.binding, firstIds.watch);
  return { rewritten: insertAll(source, unit.insertions), sites: unit.sites, bindings, watches };
}

module.exports = { parse, rewrite };
