const { body } = document;
new MutationObserver((records) => {
  console.log('saw', records.length);
}).observe(body, { attributes: true });
queueMicrotask(() => console.log('micro 1'));
body.id = 'a';
queueMicrotask(() => console.log('micro 2'));
body.id = 'b';
console.log('script');
