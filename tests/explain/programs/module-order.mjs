process.nextTick(() => console.log('tick'));
queueMicrotask(() => console.log('microtask'));
await new Promise((resolve) => setImmediate(resolve));
console.log('after await');
