const crypto = require('crypto');

crypto.randomBytes(8, () => {
  process.nextTick(() => console.log('tick'));
  console.log('from the pool');
});
Promise.resolve().then(() => console.log('then'));
crypto.randomBytes(8);
console.log('from this thread');
