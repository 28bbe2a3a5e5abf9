const save = (name) =>
  new Promise((done) => setTimeout(done, 50))
    .then(() => console.log('saved', name));

Promise.resolve()
  .then(() => {
    save('draft');
  })
  .then(() => console.log('step 1'))
  .then(() => save('final'))
  .then(() => console.log('step 2'));
