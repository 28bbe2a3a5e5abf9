setTimeout(() => console.log('deliver'), 0);

const order = new Promise((resolve) => {
  console.log('cook');
  resolve();
  console.log('wash up');
});

order.then(() => console.log('pack'));
console.log('pay');
