setTimeout(() => console.log('script: timeout'), 0);
setImmediate(() => console.log('script: immediate'));

setTimeout(() => {
  require('fs').stat('.', () => {
    setTimeout(() => console.log('I/O: timeout'), 0);
    setImmediate(() => console.log('I/O: immediate'));
  });
}, 100);
