// A page has no say in how V8 compiles. It takes the place of src/agent/inlining.js.
'use strict';

module.exports = { inlineForFold() {} };
