let timer;
function type(text) {
  console.log('key', text);
  clearTimeout(timer);
  timer = setTimeout(() => {
    console.log('search', text);
  }, 100);
}

type('n');
setTimeout(type, 50, 'no');
setTimeout(type, 250, 'nod');
setTimeout(type, 300, 'node');
