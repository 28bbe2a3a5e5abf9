let lap = 0;
const id = setInterval(() => {
  lap++;
  if (lap === 3) clearInterval(id);
  console.log('lap', lap);
}, 100);

setTimeout(() => console.log('water'), 150);
setTimeout(() => console.log('medal'), 450);
console.log('go');
