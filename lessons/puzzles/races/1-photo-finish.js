setTimeout(() => console.log('hare'), 0);
setImmediate(() => console.log('tortoise'));
process.nextTick(() => console.log('pistol'));
Promise.resolve().then(() => console.log('cheer'));
