onerror = (message) => console.log(message);
setTimeout(() => {
  queueMicrotask(() => console.log('still runs'));
  throw new Error('in a timer');
});
setTimeout(() => {
  const target = new EventTarget();
  target.addEventListener('go', () => null.x);
  target.dispatchEvent(new Event('go'));
  console.log('end');
});
throw new TypeError('in the script');
