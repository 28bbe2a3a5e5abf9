const EventEmitter = require('events');
const emitter = new EventEmitter();

emitter.emit('ping', 'lost');
emitter.on('ping', function listener(word) {
  console.log(word);
});

console.log('before emit');
emitter.emit('ping', 'heard');
console.log('after emit');
