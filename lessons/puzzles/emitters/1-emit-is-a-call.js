const EventEmitter = require('events');
const bell = new EventEmitter();

bell.on('ring', () => console.log('dog barks'));
bell.on('ring', () => console.log('cat hides'));

process.nextTick(() => console.log('door opens'));
console.log('press');
bell.emit('ring');
console.log('release');
