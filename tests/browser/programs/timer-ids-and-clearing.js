const first = setTimeout(() => console.log('never'));
const second = setInterval(function () {
  console.log('once', this === window, second - first);
  clearTimeout(second);
  setTimeout('console.log("end")');
});
clearInterval(first);
clearTimeout(undefined);
