setInterval(() => console.log('never'), 60000).unref();
new Promise(() => {}).then(() => console.log('never'));
setTimeout(() => console.log('the last timer'), 100);

process.on('beforeExit', () => console.log('beforeExit'));
process.on('exit', () => console.log('exit'));
