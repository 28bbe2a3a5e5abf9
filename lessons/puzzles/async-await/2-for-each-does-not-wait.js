async function send(name) {
  await null;
  console.log('sent', name);
}

async function main() {
  ['a', 'b'].forEach(async (name) => {
    await send(name);
  });
  console.log('forEach over');
  for (const name of ['c', 'd']) await send(name);
  console.log('for over');
}
main();
console.log('main called');
