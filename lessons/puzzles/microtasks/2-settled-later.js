let openA, openB;
const a = new Promise((r) => (openA = r));
const b = new Promise((r) => (openB = r));

a.then(() => console.log('door A'));
b.then(() => console.log('door B'));
a.then(() => console.log('door A again'));

setTimeout(() => {
  openB();
  queueMicrotask(() => console.log('draught'));
  openA();
  console.log('keys');
}, 0);
