async function brew() {
  console.log('grind');
  await null;
  console.log('pour');
}

setTimeout(() => console.log('drink'), 0);
console.log('order');
brew().then(() => console.log('serve'));
console.log('sit down');
