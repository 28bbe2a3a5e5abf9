// This file is an ES module.
setTimeout(() => console.log('timer'), 0);
queueMicrotask(() => console.log('micro'));
console.log('top');

await null;
console.log('middle');

await new Promise((done) => setTimeout(done, 50));
queueMicrotask(() => console.log('last micro'));
console.log('bottom');
