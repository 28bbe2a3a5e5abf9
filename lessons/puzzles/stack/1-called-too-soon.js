function ring(name) {
  console.log('ring', name);
  return () => console.log('answer', name);
}

setTimeout(ring('Ann'), 0);
setTimeout(() => ring('Bo'), 0);
console.log('waiting');
