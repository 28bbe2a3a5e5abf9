const { setTimeout: wait } = require('timers/promises');
let rounds = 0;

const id = setInterval(async () => {
  const round = ++rounds;
  if (round === 2) clearInterval(id);
  console.log('start', round);
  await wait(150);
  console.log('end', round);
}, 100);
