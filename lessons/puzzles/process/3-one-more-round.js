let rounds = 0;
process.on('beforeExit', () => {
  console.log('leaving', rounds);
  if (rounds++ === 0) {
    setImmediate(() => console.log('one more'));
  } else {
    process.nextTick(() => console.log('just a tick'));
  }
});
process.on('exit', () => console.log('gone'));
console.log('party');
