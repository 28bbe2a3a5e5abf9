const { setTimeout: wait } = require('timers/promises');
const start = Date.now();

Promise.all([wait(100), wait(100), wait(100)]).then(() => {
  console.log('under 300 ms:', Date.now() - start < 300);
});
console.log('all three are waiting');
