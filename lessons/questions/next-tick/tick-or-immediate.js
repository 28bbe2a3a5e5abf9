setTimeout(() => {
  setImmediate(() => console.log('immediate'));
  process.nextTick(() => {
    console.log('tick');
    process.nextTick(() => console.log('nested tick'));
  });
}, 0);
