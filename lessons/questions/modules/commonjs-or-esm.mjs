function pair(place) {
  process.nextTick(() => console.log(place, 'tick'));
  Promise.resolve().then(() => console.log(place, 'promise'));
}

pair('top:');
setTimeout(pair, 0, 'timer:');
await null;
