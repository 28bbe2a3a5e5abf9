const { Readable } = require('stream');
const tap = new Readable({ read() {} });

tap.push('drop');
tap.push(null);

setImmediate(() => console.log('immediate'));
Promise.resolve().then(() => console.log('then'));
tap.on('end', () => console.log('end'));
tap.on('data', (data) => console.log(`${data}`));
process.nextTick(() => console.log('tick'));
console.log('listening');
