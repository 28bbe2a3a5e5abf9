new Promise((resolve) => {
  resolve();
  console.log('executor');
})
  .then(() => console.log('link 1'))
  .then(() => console.log('link 2'));

queueMicrotask(() => console.log('in between'));
console.log('script');
