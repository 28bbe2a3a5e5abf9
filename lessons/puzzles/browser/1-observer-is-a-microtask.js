new MutationObserver(() => console.log('observer'))
  .observe(document.body, { attributes: true });
setTimeout(() => console.log('timer'), 0);
document.body.id = 'changed';
Promise.resolve().then(() => console.log('then'));
console.log('script');
