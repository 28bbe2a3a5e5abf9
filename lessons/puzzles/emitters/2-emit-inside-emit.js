const EventEmitter = require('events');
const hub = new EventEmitter();

hub.on('n', (n) => {
  console.log('first', n);
  if (n === 1) hub.emit('n', 2);
});
hub.on('n', (n) => console.log('second', n));
hub.prependOnceListener('n', (n) => {
  queueMicrotask(() => console.log('later', n));
});

hub.emit('n', 1);
console.log('over');
