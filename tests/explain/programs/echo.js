const net = require('net');
const server = net.createServer((socket) => {
  socket.on('data', (data) => socket.end(data));
});
server.listen(0, '127.0.0.1', () => {
  const client = net.connect(server.address().port, '127.0.0.1', () => client.write('ping'));
  client.on('data', (data) => console.log('got', String(data)));
  client.on('close', () => {
    console.log('closed');
    server.close();
  });
});
