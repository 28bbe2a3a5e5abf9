setImmediate(() => {
  console.log('sun');
  queueMicrotask(() => console.log('shade'));
});
setTimeout(() => {
  process.nextTick(() => console.log('tide'));
  console.log('moon');
}, 0);
console.log('sky');
