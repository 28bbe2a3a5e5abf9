const both = [
  new Promise((_, fail) => setTimeout(fail, 100)),
  new Promise((succeed) => setTimeout(succeed, 200)),
];
setTimeout(() => console.log('150 ms'), 150);

for (const name of ['all', 'race', 'allSettled', 'any']) {
  Promise[name](both).then(
    () => console.log(name, 'fulfils'),
    () => console.log(name, 'rejects'),
  );
}
