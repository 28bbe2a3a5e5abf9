const cache = new Map();

function load(key, done) {
  if (cache.has(key)) return done('cached');
  setTimeout(() => {
    cache.set(key, true);
    done('fetched');
  }, 0);
}

load('a', (how) => {
  console.log('first', how);
  load('a', (again) => console.log('second', again));
  console.log('asked again');
});
console.log('asked');
