const run = (name, ms) =>
  new Promise((resolve) => {
    setTimeout(() => {
      resolve(name);
      console.log(name, 'is in');
    }, ms);
  });

const field = [run('Tom', 200), run('Eve', 100)];
Promise.all(field).then((all) => {
  console.log('all', all.join());
});
Promise.race(field).then((first) => {
  console.log('race', first);
});
