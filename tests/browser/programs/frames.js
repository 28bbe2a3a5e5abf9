requestAnimationFrame(() => {
  console.log('first');
  queueMicrotask(() => console.log('microtask'));
  requestAnimationFrame(() => console.log('end'));
  cancelAnimationFrame(dropped);
});
const dropped = requestAnimationFrame(() => console.log('never'));
requestAnimationFrame((time) => console.log('second', typeof time));
