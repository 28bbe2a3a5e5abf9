requestAnimationFrame(() => console.log('first frame'));
(async () => {
  for (let slice = 0; slice < 5; slice++) {
    const until = performance.now() + 10;
    while (performance.now() < until);
    await null;
  }
  console.log('50 ms of microtasks');
})();
