for (const name of ['a', 'b']) {
  setTimeout((word) => {
    console.log(word);
    Promise.resolve().then(() => console.log(word, 'microtask'));
  }, 0, name);
}
setTimeout(() => console.log('end'));
