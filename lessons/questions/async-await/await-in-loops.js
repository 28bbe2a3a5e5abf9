const { setTimeout: wait } = require('timers/promises');
const job = (ms) => wait(ms).then(() => console.log(ms));

async function main() {
  for (const ms of [200, 100]) await job(ms);
  console.log('for-of is over');
  await Promise.all([200, 100].map(job));
  console.log('all is over');
  [200, 100].forEach(job);
  console.log('forEach is over');
}
main();
