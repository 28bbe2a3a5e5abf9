const { port1, port2 } = new MessageChannel();
port1.onmessage = async ({ data }) => {
  console.log('got', data);
  await null;
  console.log('done', data);
};
port2.postMessage('A');
port2.postMessage('B');
console.log('sent');
