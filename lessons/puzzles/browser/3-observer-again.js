const { body } = document;
new MutationObserver(() => {
  console.log('observer', body.id);
  queueMicrotask(() => console.log('micro'));
  if (body.id === 'a') body.id = 'b';
}).observe(body, { attributes: true });
body.id = 'a';
Promise.resolve()
  .then(() => console.log('then 1'))
  .then(() => console.log('then 2'));
