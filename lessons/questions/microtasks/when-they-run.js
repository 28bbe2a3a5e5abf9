setImmediate(() => {
  queueMicrotask(() => {
    console.log('microtask');
    queueMicrotask(() => console.log('nested microtask'));
  });
  console.log('first immediate');
});
setImmediate(() => console.log('second immediate'));
