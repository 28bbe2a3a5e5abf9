const start = Date.now();
setTimeout(() => {
  console.log('100 ms or more:', Date.now() - start >= 100);
}, 10);

while (Date.now() < start + 100);
console.log('stopped blocking');
