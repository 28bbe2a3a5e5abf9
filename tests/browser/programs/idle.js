cancelIdleCallback(requestIdleCallback(() => console.log('never')));
requestIdleCallback((deadline) => {
  console.log('idle', typeof deadline.timeRemaining());
  queueMicrotask(() => console.log('end'));
}, { timeout: 3000 });
