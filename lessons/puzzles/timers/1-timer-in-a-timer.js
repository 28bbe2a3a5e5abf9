setTimeout(() => {
  console.log('boil');
  setTimeout(() => console.log('pour'), 100);
  setTimeout(() => console.log('stir'), 0);
}, 100);

setTimeout(() => console.log('sip'), 300);
setTimeout(() => console.log('cup'), 150);
console.log('kettle');
