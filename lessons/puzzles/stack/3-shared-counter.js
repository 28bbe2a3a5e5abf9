for (var i = 0; i < 2; i++) {
  let j = i;
  setTimeout(() => console.log('timer', i++, j), 0);
  queueMicrotask(() => console.log('micro', i, j));
}
console.log('loop', i);
i = 10;
