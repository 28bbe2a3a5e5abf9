// This file is an ES module.
process.nextTick(() => console.log('oak'));
setImmediate(() => console.log('elm'));
Promise.resolve()
  .then(() => console.log('ash'))
  .then(() => console.log('yew'));
console.log('fir');
