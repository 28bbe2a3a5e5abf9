'use strict';

const { callsModulesDirectly, majorOf } = require('../support/loopscope');
const expected = require('./expected.json');

/** Gives, for a program's name, the plain runs that were measured on a Node like this one, if any. */
function measuredOn(node) {
  const major = majorOf(node);
  const isChanged = callsModulesDirectly(node);
  return (name) => (isChanged && expected[name].outputs['26.12']) || expected[name].outputs[major];
}

module.exports = { measuredOn };
