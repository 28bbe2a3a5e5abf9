let count = 0;
const ticker = setInterval(function beat() {
  console.log('beat', ++count);
  if (count === 2) clearInterval(ticker);
}, 100);
const doomed = setTimeout(() => console.log('never'), 150);
setImmediate(() => {
  clearTimeout(doomed);
  setImmediate(() => console.log('next turn'));
});
