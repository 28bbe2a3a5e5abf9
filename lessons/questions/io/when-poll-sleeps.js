setImmediate(() => console.log('poll did not sleep'));
setTimeout(() => console.log('poll slept until now'), 500);
