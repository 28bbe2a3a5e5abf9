addEventListener('message', ({ data }) => queueMicrotask(() => console.log('after', data)));
addEventListener('message', ({ data }) => console.log(data));
postMessage('one');
postMessage('end');
