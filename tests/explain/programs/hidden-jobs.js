Promise.reject(new Error('no'))
  .then(() => console.log('skipped'))
  .catch(() => Promise.resolve('again'))
  .catch(() => console.log('not needed'))
  .finally(() => console.log('finally'))
  .then((value) => console.log(value));
Promise.all([1, Promise.resolve(2)]).then(() => console.log('all'));
Promise.resolve({ then: (resolve) => resolve() }).then(() => console.log('thenable'));
