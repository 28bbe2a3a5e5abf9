const button = document.createElement('button');
for (const name of ['A', 'B']) {
  button.addEventListener('click', () => {
    queueMicrotask(() => console.log('micro', name));
    console.log('listener', name);
  });
}
button.click();
console.log('script');
