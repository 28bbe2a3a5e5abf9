async function play(name) {
  console.log(name, 'serves');
  await 0;
  console.log(name, 'returns');
  await 0;
  console.log(name, 'scores');
}

play('Ida');
play('Max');
console.log('whistle');
