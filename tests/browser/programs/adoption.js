const log = (word) => () => console.log(word);
new Promise((resolve) => resolve(Promise.resolve())).then(log('adopted'));
(async () => ({ then: (resolve) => resolve() }))().then(log('thenable'));
Promise.resolve().finally(log('finally')).then(log('after finally'));
Promise.resolve().then(log(1)).then(log(2)).then(log(3)).then(log(4)).then(log('end'));
