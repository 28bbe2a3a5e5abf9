requestAnimationFrame(() => console.log('end'));
const until = performance.now() + 120;
let turns = 0;
while (performance.now() < until) turns++;
console.log(turns > 0);
