const ready = Promise.resolve();

new Promise((resolve) => resolve(ready))
  .then(() => console.log('wrapped'));

Promise.resolve(ready)
  .then(() => console.log('same'));

ready
  .then(() => console.log('beat 1'))
  .then(() => console.log('beat 2'))
  .then(() => console.log('beat 3'));
