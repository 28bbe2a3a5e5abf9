const fs = require('fs/promises');

async function main() {
  console.log('ask');
  await fs.stat('.');
  setTimeout(() => console.log('timeout'), 0);
  setImmediate(() => console.log('immediate'));
  await null;
  console.log('answer');
}

main();
process.nextTick(() => console.log('tick'));
