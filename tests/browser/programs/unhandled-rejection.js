addEventListener('unhandledrejection', (event) => {
  console.log(event.reason, event.promise === lost);
  event.preventDefault();
  console.log('end');
});
const handled = Promise.reject('handled in time');
queueMicrotask(() => handled.catch(console.log));
const lost = (async () => { throw 'lost'; })().then(() => {});
