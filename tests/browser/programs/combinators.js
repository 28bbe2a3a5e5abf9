const { promise, resolve } = Promise.withResolvers();
Promise.all([1, promise]).then((values) => console.log(`${values}`));
Promise.any([Promise.reject(1), promise]).then(console.log);
Promise.try(() => promise).then(() => console.log('try'));
Promise.race([]).then(() => console.log('never'));
resolve('given');
setTimeout(() => console.log('end'));
