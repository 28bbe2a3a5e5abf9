setImmediate(() => {
  console.log('A');
  process.nextTick(() => clearImmediate(second));
  setImmediate(() => console.log('B'));
});
const second = setImmediate(() => console.log('C'));
setImmediate(async () => {
  console.log('D');
  await new Promise(setImmediate);
  console.log('E');
});
setImmediate(() => {
  setImmediate(() => console.log('F'));
  console.log('G');
});
