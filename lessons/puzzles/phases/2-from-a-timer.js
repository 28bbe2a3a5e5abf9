setTimeout(() => {
  setTimeout(() => console.log('again'), 0);
  setImmediate(() => {
    console.log('check');
    process.nextTick(() => console.log('tick'));
  });
  setImmediate(() => console.log('check too'));
  Promise.resolve().then(() => console.log('then'));
  console.log('timer');
}, 0);
