async function work() {
  process.nextTick(() => console.log('tick 1'));
  queueMicrotask(() => console.log('micro 1'));
  await null;
  process.nextTick(() => console.log('tick 2'));
  queueMicrotask(() => console.log('micro 2'));
  console.log('resumed');
}

work();
console.log('called');
