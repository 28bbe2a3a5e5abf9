// The user clicks the button.
document.body.innerHTML = '<button>Go</button>';
const button = document.querySelector('button');
button.onclick = async (event) => {
  const who = event.isTrusted ? 'user' : 'code';
  console.log(who, 'click');
  await null;
  event.stopPropagation();
  console.log(who, 'stop');
};
document.body.onclick = () => console.log('body');
button.click();
