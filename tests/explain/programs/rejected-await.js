const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
async function fail() {
  await wait(20);
  throw new Error('boom');
}
(async () => {
  try {
    await fail();
  } catch (error) {
    console.log('caught', error.message);
  }
  await fail();
})();
setTimeout(() => console.log('too late'), 1000);
