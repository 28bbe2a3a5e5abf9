// Whose code scheduled each job, in runs so long that the agent stops reading V8's stack.
'use strict';

const assert = require('assert');
const { testOnEachNode, mainOf, recordedEvents } = require('./support');
const { origin } = require('../../src/events/events.json').enums;

const ROUNDS = 300;
const LIBRARY = 'exports.direct = () => void Promise.resolve().then(() => {});';

/** How many chained promises have each origin. */
function countOrigins(source, node) {
  const counts = {};
  for (const event of recordedEvents(mainOf({ 'p.js': source, 'node_modules/a/index.js': LIBRARY }), node)) {
    if (event.event === 'promise' && event.parent_age !== 0) counts[event.origin] = (counts[event.origin] || 0) + 1;
  }
  return counts;
}

const STAGES = {
  library: "Promise.resolve().then(require('a').direct)",
  node: "Promise.resolve().then(require('fs').promises.stat.bind(null, '.'))",
  engine: 'Promise.resolve().finally(Object)',
};

testOnEachNode('a long run of one origin does not colour the next, with no frame of the program on the stack', ({ node }) => {
  const programOf = (stages, rounds) => `(async () => {
${stages.map((stage) => `for (let i = 0; i < ${rounds}; i++) await ${stage};`).join('\n')}
})();`;
  const wanted = {};
  for (const [name, stage] of Object.entries(STAGES)) {
    const [once, twice] = [1, 2].map((rounds) => countOrigins(programOf([stage], rounds), node));
    assert.ok(twice[origin[name]] > once[origin[name]], name);
    for (const key of Object.keys(twice)) wanted[key] = (wanted[key] || 0) + once[key] + (ROUNDS - 1) * (twice[key] - once[key]);
  }
  assert.deepStrictEqual(countOrigins(programOf(Object.values(STAGES), ROUNDS), node), wanted);
});
