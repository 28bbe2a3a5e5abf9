const root = Promise.resolve(1);

root
  .then((n) => {
    console.log('double', n);
    return n * 2;
  })
  .then((n) => console.log('chained', n));

root.then((n) => console.log('fanned', n));
console.log('built');
