// The user clicks the button.
document.body.innerHTML = '<button>Go</button>';
const listen = (target, name, capture) =>
  target.addEventListener('click', async () => {
    console.log(name);
    await null;
    console.log('after', name);
  }, { capture });
listen(document.body, 'bubble', false);
listen(document.querySelector('button'), 'target');
listen(document.body, 'capture', true);
