const fs = require('fs');
const { port1 } = new MessageChannel();
port1.on('close', () => console.log('close'));

fs.stat('.', () => {
  setTimeout(() => console.log('timers'), 20);
  port1.close();
  setImmediate(() => console.log('check'));
  Promise.resolve().then(() => console.log('promise'));
  process.nextTick(() => console.log('nextTick'));
  console.log('poll');
});
