const { port1 } = new MessageChannel();
port1.on('close', () => console.log('closed'));

setTimeout(() => {
  port1.close();
  setImmediate(() => {
    console.log('check 1');
    setImmediate(() => console.log('check 2'));
  });
  process.nextTick(() => console.log('tick'));
  console.log('timer');
}, 0);
