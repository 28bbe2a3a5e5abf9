async function* pages() {
  console.log('open');
  yield 1;
  console.log('close');
}

(async () => {
  for await (const n of pages()) {
    console.log('page', n);
  }
  console.log('read');
})();

Promise.resolve()
  .then(() => console.log('beat 1'))
  .then(() => console.log('beat 2'))
  .then(() => console.log('beat 3'));
