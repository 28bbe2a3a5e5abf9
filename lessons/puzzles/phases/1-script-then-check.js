function visit(room) {
  setImmediate(() => console.log(room, 'later'));
  console.log(room, 'now');
}

setTimeout(() => console.log('garden'), 100);
visit('hall');
queueMicrotask(() => visit('attic'));
visit('cellar');
