let rang = false;
setTimeout(() => {
  rang = true;
  console.log('alarm');
}, 5);

const until = Date.now() + 20;
while (Date.now() < until);

console.log('rang is', rang);
Promise.resolve().then(() => console.log('now', rang));
setTimeout(() => console.log('at last', rang), 5);
