const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ data }) => {
  console.log(data);
  if (data === 'a') queueMicrotask(() => console.log('microtask'));
};
for (const word of ['a', 'b', 'end']) port2.postMessage(word);
