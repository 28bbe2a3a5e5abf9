function count(label, defer, n) {
  console.log(label, n);
  if (n > 0) defer(() => count(label, defer, n - 1));
}

count('check', setImmediate, 1);
count('micro', queueMicrotask, 2);
count('tick', process.nextTick, 2);
