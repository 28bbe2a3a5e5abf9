queueMicrotask(() => {
  console.log('parent A');
  queueMicrotask(() => {
    console.log('child A');
    queueMicrotask(() => console.log('grandchild'));
  });
});
setTimeout(() => console.log('timer'), 0);
queueMicrotask(() => {
  queueMicrotask(() => console.log('child B'));
  console.log('parent B');
});
