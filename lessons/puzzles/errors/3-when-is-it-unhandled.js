process.on('unhandledRejection', (name) => {
  console.log('unhandled', name);
});

const a = Promise.reject('a');
const b = Promise.reject('b');
Promise.reject('c');

const handle = (promise) =>
  promise.catch((name) => console.log('caught', name));

setImmediate(() => console.log('immediate'));
queueMicrotask(() => process.nextTick(handle, a));
queueMicrotask(() => handle(b));
console.log('script');
