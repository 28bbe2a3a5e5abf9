process.nextTick(() => {
  console.log('A');
  queueMicrotask(() => {
    console.log('B');
    process.nextTick(() => console.log('C'));
  });
});
queueMicrotask(() => {
  console.log('D');
  process.nextTick(() => {
    console.log('E');
    queueMicrotask(() => console.log('F'));
    process.nextTick(() => console.log('G'));
  });
});
