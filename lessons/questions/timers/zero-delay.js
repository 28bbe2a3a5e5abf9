setTimeout(() => console.log('delay 1'), 1);
setTimeout(() => console.log('delay 0'), 0);
queueMicrotask(() => console.log('microtask'));
console.log('script');
