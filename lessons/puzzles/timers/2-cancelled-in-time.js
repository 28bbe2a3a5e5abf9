setTimeout(() => {
  console.log('red');
  queueMicrotask(() => clearTimeout(green));
}, 0);
const green = setTimeout(() => {
  console.log('green');
}, 0);
const blue = setTimeout(() => {
  clearTimeout(blue);
  console.log('blue');
}, 0);
setTimeout(() => console.log('grey'), 0);
console.log('white');
