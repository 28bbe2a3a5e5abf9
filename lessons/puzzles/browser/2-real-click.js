// The user clicks the button.
document.body.innerHTML = '<button>Go</button>';
const button = document.querySelector('button');
for (const name of ['A', 'B']) {
  button.addEventListener('click', () => {
    queueMicrotask(() => console.log('micro', name));
    console.log('listener', name);
  });
}
