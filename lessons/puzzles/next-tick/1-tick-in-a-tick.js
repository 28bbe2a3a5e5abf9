Promise.resolve().then(() => console.log('promise'));

process.nextTick(() => {
  process.nextTick(() => console.log('inner'));
  console.log('outer');
});
process.nextTick(() => console.log('sibling'));
console.log('script');
