requestAnimationFrame(() => {
  setTimeout(() => {
    console.log('timer, after the paint');
  }, 0);
  queueMicrotask(() => console.log('its microtask'));
  console.log('frame');
});
