function now(callback) {
  callback();
}
function later(callback) {
  setTimeout(callback, 0);
}

later(() => console.log('tea'));
now(() => console.log('toast'));
['jam'].forEach((item) => console.log(item));
console.log('plate');
