async function task() {
  console.log('before await');
  await 'ready';
  console.log('after await');
}

setImmediate(() => console.log('immediate'));
task();
console.log('the caller goes on');
