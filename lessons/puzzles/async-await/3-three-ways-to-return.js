const ready = Promise.resolve();

async function promise() {
  return ready;
}
async function awaited() {
  return await ready;
}
async function plain() {
  return 1;
}

promise().then(() => console.log('promise'));
awaited().then(() => console.log('awaited'));
plain().then(() => console.log('plain'));
ready.then(() => console.log('beat'));
