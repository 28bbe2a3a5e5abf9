// With many handles open, the probe no longer looks at each after every change.
'use strict';

const assert = require('assert');
const { testOnEachNode, mainOf, recordedEvents } = require('../agent/support');

const COUNT = 150;

testOnEachNode('among many handles, each change is reported before the next statement', ({ node }) => {
  const shuffled = Array.from({ length: COUNT }, (_, i) => (i * 67) % COUNT);
  const source = `const ports = Array.from({ length: ${COUNT} }, () => new MessageChannel().port1);
${shuffled.map((index) => `ports[${index}].ref();`).join('\n')}
${shuffled.map((index) => `ports[${COUNT - 1 - index}].unref();`).join('\n')}`;
  const recorded = recordedEvents(mainOf({ 'p.js': source }), node);
  const ids = [...new Set(recorded.filter(({ event }) => event === 'handle').map(({ id }) => id))].sort((a, b) => a - b);
  const portOf = (id) => ids.indexOf(id) / 2;
  const seen = recorded.filter(({ event }) => event === 'statement' || event === 'handle')
    .map(({ event, id, referenced }) => (event === 'handle' ? `${portOf(id)} ${referenced}` : event));
  const wanted = [...shuffled.map((index) => `${index} 1`), ...shuffled.map((index) => `${COUNT - 1 - index} 0`)]
    .flatMap((change) => ['statement', change]);
  const first = seen.lastIndexOf('statement') + 2 - wanted.length;
  assert.deepStrictEqual(seen.slice(first, first + wanted.length), wanted);
});
