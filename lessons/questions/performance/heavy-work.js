function slice(name, defer, part = 1) {
  console.log(name, part);
  if (part < 3) defer(() => slice(name, defer, part + 1));
}

slice('immediate', setImmediate);
setImmediate(() => console.log('other work'));
slice('tick', process.nextTick);
