process.on('exit', (code) => console.log('exit code', code));

const failed = Promise.reject(new Error('nobody listens'));

setTimeout(() => {
  failed.catch(() => console.log('too late'));
}, 0);
