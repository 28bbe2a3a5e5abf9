async function* count() {
  try { yield 1; yield Promise.resolve(2); yield* [3, 4]; } finally { console.log('closed'); }
}
(async () => {
  for await (const number of count()) { console.log(number); if (number === 3) break; }
  console.log('end');
})();
let ticks = 0;
(function tick() { if (ticks++ < 8) { console.log('tick'); queueMicrotask(tick); } })();
