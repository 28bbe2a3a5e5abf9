setImmediate(() => {
  console.log('north');
  setImmediate(() => console.log('east'));
  queueMicrotask(() => console.log('south'));
});
setImmediate(() => console.log('west'));
console.log('compass');
