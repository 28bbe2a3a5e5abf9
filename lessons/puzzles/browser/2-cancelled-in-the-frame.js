requestAnimationFrame(() => {
  Promise.resolve().then(() => {
    cancelAnimationFrame(second);
    console.log('cancel');
  });
  console.log('first');
});
const second = requestAnimationFrame(() => {
  console.log('second');
});
requestAnimationFrame(() => console.log('third'));
console.log('script');
