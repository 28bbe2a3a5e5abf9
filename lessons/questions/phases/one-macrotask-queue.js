require('fs').stat('.', () => {
  setTimeout(() => console.log('set first'), 1);

  const until = Date.now() + 10;
  while (Date.now() < until);

  setImmediate(() => console.log('set second'));
});
