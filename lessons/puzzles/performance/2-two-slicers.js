const pause = () => new Promise(setImmediate);

async function polite(name) {
  for (const part of [1, 2]) {
    await pause();
    console.log(name, part);
  }
}
async function greedy(name) {
  for (const part of [1, 2]) {
    await null;
    console.log(name, part);
  }
}
polite('Pat');
setImmediate(greedy, 'Gus');
polite('Pam');
