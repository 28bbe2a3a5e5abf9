requestAnimationFrame(() => {
  requestAnimationFrame(() => console.log('nested'));
  queueMicrotask(() => console.log('microtask'));
  console.log('first');
});
requestAnimationFrame(() => console.log('second'));
