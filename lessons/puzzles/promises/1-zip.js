Promise.resolve()
  .then(() => console.log('left 1'))
  .then(() => console.log('left 2'))
  .then(() => console.log('left 3'));

Promise.resolve()
  .then(() => console.log('right 1'))
  .then(() => console.log('right 2'));
