setTimeout(() => {
  Promise.resolve().then(() => console.log('crumbs'));
  console.log('bread');
}, 0);

setTimeout(() => {
  console.log('soup');
  queueMicrotask(() => console.log('spoon'));
}, 0);

console.log('table');
