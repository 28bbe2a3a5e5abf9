const fs = require('fs');

fs.stat('.', () => console.log('stat'));

// Time enough for the pool to finish.
const until = Date.now() + 30;
while (Date.now() < until);

process.nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('micro'));
console.log('unblocked');
