const EventEmitter = require('events');
const shop = new EventEmitter();

shop.on('sale', async () => {
  console.log('charge');
  await null;
  console.log('charged');
});
shop.on('sale', () => {
  process.nextTick(() => console.log('shipped'));
  console.log('ship');
});

shop.emit('sale');
console.log('thanks');
