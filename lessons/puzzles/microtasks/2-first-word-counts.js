const vote = new Promise((resolve, reject) => {
  setTimeout(() => {
    reject('no');
    console.log('late ballot');
  }, 0);
  queueMicrotask(() => resolve('yes'));
  queueMicrotask(() => resolve('maybe'));
  queueMicrotask(() => console.log('counting'));
});

vote.then(
  (word) => console.log('won', word),
  (word) => console.log('lost', word),
);
console.log('polls open');
