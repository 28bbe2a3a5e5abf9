// The user clicks the button.
document.body.innerHTML = '<button>Go</button>';
const button = document.querySelector('button');
button.addEventListener('click', (event) => {
  console.log(event.isTrusted ? 'by the user' : 'by code');
  queueMicrotask(() => console.log('microtask'));
  console.log('first');
});
button.addEventListener('click', () => console.log('second'));
button.click();
