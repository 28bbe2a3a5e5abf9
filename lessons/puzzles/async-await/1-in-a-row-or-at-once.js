async function job(name, ms) {
  await new Promise((done) => setTimeout(done, ms));
  console.log(name);
}

async function main() {
  await job('wash', 200);
  await job('dry', 100);
  const both = [job('iron', 200), job('fold', 100)];
  console.log('started');
  await Promise.all(both);
  console.log('done');
}
main();
