const lazy = {
  then(resolve) {
    console.log('asked');
    resolve('gift');
    console.log('answered');
  },
};

queueMicrotask(() => console.log('before'));
Promise.resolve(lazy).then((x) => console.log(x));
queueMicrotask(() => console.log('after'));
console.log('wrapped');
