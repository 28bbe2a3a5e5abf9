Promise.resolve()
  .then(() => {
    process.nextTick(() => console.log('salt'));
    console.log('flour');
  })
  .then(() => console.log('water'))
  .then(() => console.log('yeast'));

process.nextTick(() => console.log('bowl'));
setTimeout(() => console.log('oven'), 0);
