setTimeout(function slow() {
  const until = Date.now() + 50;
  while (Date.now() < until);
  console.log('slow');
}, 10);
setTimeout(() => console.log('late'), 20);
setTimeout(() => console.log('much later'), 5000);
