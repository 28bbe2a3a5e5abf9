console.log('nextTick:', 'process' in globalThis);
setTimeout(() => {
  queueMicrotask(() => console.log('microtask'));
  throw new Error('this would end Node');
}, 0);
setTimeout(() => console.log('the page goes on'), 0);
