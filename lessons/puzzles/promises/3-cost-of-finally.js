Promise.resolve('kept')
  .finally(() => {
    console.log('tidy');
    return 'dropped';
  })
  .then((value) => console.log(value));

Promise.resolve()
  .then(() => console.log('beat 1'))
  .then(() => console.log('beat 2'))
  .then(() => console.log('beat 3'))
  .then(() => console.log('beat 4'));
