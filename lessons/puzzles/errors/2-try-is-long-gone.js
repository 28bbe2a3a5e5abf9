process.on('uncaughtException', (error) => {
  console.log('uncaught', error.message);
});

try {
  setTimeout(() => {
    console.log('fuse');
    throw new Error('bang');
  }, 0);
  console.log('lit');
} catch (error) {
  console.log('caught', error.message);
}
setTimeout(() => console.log('smoke'), 100);
