queueMicrotask(() => console.log('ant'));
setTimeout(() => console.log('bee'), 0);
Promise.resolve().then(() => console.log('cat'));
queueMicrotask(() => console.log('dog'));
console.log('eel');
