async function outer() {
  console.log('outer start');
  await inner();
  console.log('outer end');
}
async function inner() {
  console.log('inner');
}
setTimeout(() => console.log('timeout'), 0);
outer();
new Promise((resolve) => {
  console.log('executor');
  resolve();
}).then(() => {
  console.log('then');
});
process.nextTick(() => console.log('tick'));
console.log('script end');
