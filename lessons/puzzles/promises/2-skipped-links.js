Promise.resolve('ok')
  .catch(() => console.log('catch'))
  .then('not a function')
  .then((value) => console.log('got', value));

Promise.resolve()
  .then(() => console.log('beat 1'))
  .then(() => console.log('beat 2'))
  .then(() => console.log('beat 3'));
