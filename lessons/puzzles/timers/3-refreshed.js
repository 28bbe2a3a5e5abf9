const dog = setTimeout(() => console.log('bark'), 150);

setTimeout(() => {
  console.log('pat');
  dog.refresh();
}, 100);
setTimeout(() => console.log('doorbell'), 200);
setTimeout(() => {
  console.log('pat again');
  dog.refresh();
}, 300);
