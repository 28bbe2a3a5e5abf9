const text = document.createTextNode('');
const observer = new MutationObserver((records, self) => console.log('changes', records.length, self === observer));
observer.observe(text, { characterData: true });
Promise.resolve().then(() => console.log('before'));
text.data = 'a';
Promise.resolve().then(() => console.log('end'));
text.data = 'b';
console.log(observer.constructor === MutationObserver);
