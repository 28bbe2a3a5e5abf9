const fs = require('fs');

fs.stat('.', () => {
  fs.stat('.', () => console.log('second stat'));
  setImmediate(() => console.log('immediate'));
  queueMicrotask(() => console.log('micro'));
  console.log('first stat');
});
console.log('script');
