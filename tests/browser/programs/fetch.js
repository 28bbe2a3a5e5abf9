fetch('parts/data.json').then((response) => response.json()).then(async ({ answer }) => {
  console.log(answer);
  console.log((await fetch('parts/missing.json')).status);
  await fetch('http://[').catch((error) => console.log(error.name));
  console.log('end');
});
