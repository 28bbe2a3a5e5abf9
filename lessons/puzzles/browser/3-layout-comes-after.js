const box = document.createElement('div');
document.body.append(box);
requestAnimationFrame(() => {
  new ResizeObserver(() => {
    queueMicrotask(() => console.log('microtask'));
    console.log('resized');
  }).observe(box);
  requestAnimationFrame(() => console.log('next'));
  console.log('first');
});
requestAnimationFrame(() => console.log('second'));
