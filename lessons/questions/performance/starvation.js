setTimeout(() => console.log('the 1 ms timer'), 1);

async function hog() {
  for (let round = 0; round < 4; round++) {
    const until = Date.now() + 5;
    while (Date.now() < until);
    await null;
  }
  console.log('20 ms of microtasks');
}
hog();
