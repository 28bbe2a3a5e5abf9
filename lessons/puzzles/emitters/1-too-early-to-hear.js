const EventEmitter = require('events');

function connect() {
  const line = new EventEmitter();
  line.emit('news', 'at once');
  setImmediate(() => line.emit('news', 'check'));
  process.nextTick(() => line.emit('news', 'tick'));
  return line;
}

const line = connect();
line.on('news', (when) => console.log('on', when));
line.once('news', (when) => console.log('once', when));
console.log('listening');
