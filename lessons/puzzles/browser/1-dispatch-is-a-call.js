document.addEventListener('ping', () => {
  console.log('listener');
});
queueMicrotask(() => console.log('microtask'));
console.log('before');
document.dispatchEvent(new Event('ping'));
console.log('after');
