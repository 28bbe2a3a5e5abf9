process.on('exit', () => {
  setTimeout(() => console.log('encore'), 0);
  console.log('curtain');
});

setTimeout(() => console.log('act two'), 100);
process.nextTick(() => console.log('act one'));
console.log('overture');
