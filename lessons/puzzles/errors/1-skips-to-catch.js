Promise.resolve()
  .then(() => {
    console.log('climb');
    throw new Error('slip');
  })
  .then(() => console.log('summit'))
  .catch((error) => console.log(error.message))
  .then(() => console.log('go home'));

console.log('set out');
