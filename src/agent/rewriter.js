// Adds calls to the tracer to a program's text. It only inserts, and never adds a line.
'use strict';

const { insertAll } = require('./insertions');
const { parse } = require('./parser');
const { expressionRules } = require('./rewrite-expressions');
const { functionRules, visitProgram } = require('./rewrite-functions');
const { statementRules } = require('./rewrite-statements');
const { suspensionRules } = require('./rewrite-suspensions');
const { rules } = require('./walker');
const { writeStops } = require('./watches');

Object.assign(rules, statementRules, expressionRules, suspensionRules, functionRules);

/**
 * @param {string} source which V8 accepts
 * @param {boolean} isModule
 * @param {{site: number, binding: number, watch: number}} firstIds
 * @param {boolean} [inPage]
 */
function rewrite(source, isModule, firstIds, inPage = false) {
  const program = parse(source, isModule, true);
  /** @type {import('./walker').Unit} */
  const unit = {
    source, program, inPage, firstSite: firstIds.site, sites: [], frames: [], insertions: [], spans: [], calls: 0,
    definitions: null, mayHaveGetters: source.includes('get '),
  };
  visitProgram(program, unit, isModule);
  const { bindings, watches } = writeStops(unit, firstIds.binding, firstIds.watch);
  return { rewritten: insertAll(source, unit.insertions), sites: unit.sites, spans: unit.spans, bindings, watches };
}

module.exports = { rewrite };
