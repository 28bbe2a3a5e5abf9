setTimeout(() => console.log('bus'), 0);
Promise.resolve().then(() => console.log('bike'));
process.nextTick(() => console.log('taxi'));
queueMicrotask(() => console.log('tram'));
process.nextTick(() => console.log('train'));
console.log('walk');
