async function inner() {
  console.log('inner in');
  await null;
  console.log('inner out');
}
async function outer() {
  await inner();
  console.log('outer out');
}

outer();
Promise.resolve()
  .then(() => console.log('beat 1'))
  .then(() => console.log('beat 2'));
console.log('script');
