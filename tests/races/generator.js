// Seeded programs of timers, immediates and pool jobs, and seeded schedules to run them under.
'use strict';

function randomFrom(seed) {
  let state = seed * 7919 + 1;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return Math.floor(state / 7) % below;
  };
}

const CALLS = [
  (body) => `setTimeout(() => { ${body} }, 0);`,
  (body) => `setTimeout(() => { ${body} }, 0);`,
  (body) => `setTimeout(() => { ${body} }, 2);`,
  (body) => `setTimeout(() => { ${body} }, 3);`,
  (body) => `setImmediate(() => { ${body} });`,
  (body) => `setImmediate(() => { ${body} });`,
  (body) => `fs.stat('.', () => { ${body} });`,
  (body) => `fs.readFile(__filename, () => { ${body} });`,
];

/** A program with `size` callbacks, each of which prints a letter. */
function programFrom(seed, size) {
  const random = randomFrom(seed);
  const children = Array.from({ length: size + 1 }, () => []);
  for (let id = 1; id <= size; id++) children[random(2) === 0 ? 0 : random(id)].push(id);
  const callsOf = (id) => children[id].map((child) => CALLS[random(CALLS.length)](`console.log('${String.fromCharCode(96 + child)}'); ${callsOf(child)}`)).join('\n');
  return `const fs = require('fs');\n${callsOf(0)}\n`;
}

const WAITS = ['sleep(10)', 'sleep(10)', 'sleep(20)', 'sleep(20)', 'sleep(0)', 'new Promise(setImmediate)', "fs.promises.stat('.')"];

/** Two async functions that each await `size` things and print a letter. Their timers are often due together. */
function awaitersFrom(seed, size) {
  const random = randomFrom(seed);
  const awaits = () => Array.from({ length: size }, () => `await ${WAITS[random(WAITS.length)]};`).join(' ');
  return `const fs = require('fs');
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
${['a', 'b'].map((letter) => `(async () => { ${awaits()} console.log('${letter}'); })();`).join('\n')}\n`;
}

/** A schedule chosen blindly, well within the search's window. */
function scheduleFrom(seed) {
  const random = randomFrom(seed);
  const choices = new Map();
  for (let ticks = random(3); ticks > 0; ticks--) choices.set(`m${1 + random(1 + random(24))}`, 1);
  for (let trips = random(3); trips > 0; trips--) choices.set(`p${1 + random(5)}`, 20 + random(1500));
  if (choices.size === 0 || random(5) === 0) choices.set('c1', 100);
  return [...choices].map(([choice, amount]) => `${choice}x${amount}`).join('.');
}

module.exports = { programFrom, awaitersFrom, scheduleFrom };
