async function crunch() {
  console.log('crunching');
  const until = Date.now() + 20;
  while (Date.now() < until);
  console.log('crunched');
}

setTimeout(() => console.log('request'), 0);
crunch().then(() => console.log('result'));
console.log('free again');
