let beats = 0;
setInterval(() => {
  console.log('beat', ++beats);
}, 100).unref();

setTimeout(() => console.log('work'), 250);
setTimeout(() => console.log('spare'), 500).unref();
process.on('exit', () => console.log('exit'));
