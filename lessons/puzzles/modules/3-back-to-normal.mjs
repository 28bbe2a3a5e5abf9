// This file is an ES module.
function pair(place) {
  process.nextTick(() => console.log(place, 'tick'));
  queueMicrotask(() => console.log(place, 'micro'));
}

setImmediate(pair, 'check');
pair('top');
await new Promise(setImmediate);
pair('resumed');
