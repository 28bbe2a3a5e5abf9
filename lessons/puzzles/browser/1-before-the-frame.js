requestAnimationFrame(() => console.log('frame 1'));
Promise.resolve().then(() => console.log('then'));
requestAnimationFrame(() => console.log('frame 2'));
console.log('script');
