const frame = () => new Promise(requestAnimationFrame);
(async () => {
  await frame();
  setTimeout(() => console.log('timer'), 0);
  console.log('awaited');
})();
requestAnimationFrame(() => {
  queueMicrotask(() => console.log('microtask'));
  console.log('callback');
});
console.log('script');
