let release;
const gate = new Promise((resolve) => (release = resolve));
gate.then(() => console.log('through'));
setTimeout(() => console.log('first'), 10);
setTimeout(function opener() {
  console.log('opening');
  release();
}, 30);
new Promise(() => {}).then(() => console.log('never'));
