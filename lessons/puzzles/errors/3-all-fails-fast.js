async function task(name, ms, ok) {
  await new Promise((done) => setTimeout(done, ms));
  console.log(name, 'ends');
  if (!ok) throw name;
  return name;
}

const tasks = [
  task('A', 300, false),
  task('B', 100, false),
  task('C', 200, true),
];
Promise.all(tasks).catch((x) => console.log('all', x));
Promise.any(tasks).then((x) => console.log('any', x));
