let count = 0;
let planned = false;
function bump() {
  count++;
  if (planned) return;
  planned = true;
  queueMicrotask(() => {
    planned = false;
    console.log('draw', count);
  });
}

queueMicrotask(() => (bump(), console.log('early')));
bump();
queueMicrotask(() => (bump(), console.log('late')));
bump();
setTimeout(bump, 0);
console.log('count', count);
