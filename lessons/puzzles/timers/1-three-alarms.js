setTimeout(() => console.log('lunch'), 200);
setTimeout(() => console.log('coffee'), 0);
setTimeout(() => console.log('meeting'), 100);
setTimeout(() => console.log('mail'), 0);
console.log('wake up');
