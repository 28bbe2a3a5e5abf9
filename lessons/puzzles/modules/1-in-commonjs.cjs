// This file is CommonJS.
Promise.resolve().then(() => console.log('pear'));
process.nextTick(() => console.log('plum'));
setImmediate(() => console.log('fig'));
queueMicrotask(() => console.log('lime'));
console.log('apple');
