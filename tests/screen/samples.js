// Programs that several screen tests share.
'use strict';

const order = `console.log('start');
setTimeout(function first() {
  process.nextTick(tick);
  Promise.resolve().then(react);
  console.log('timer 1');
}, 100);
setTimeout(second, 100);
setImmediate(check);
setTimeout(late, 500);
function tick() { console.log('a tick'); }
function react() { console.log('reacted'); }
function second() { console.log('timer 2'); }
function check() { console.log('checked'); }
function late() { console.log('at last'); }
`;

/** The keys that lead from the start of `order` to the step at which first() prints. */
const toFirstPrint = ['/', 'timer 1', 'Enter', 'NPage'];

module.exports = { order, toFirstPrint };
