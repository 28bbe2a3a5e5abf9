let total = 0;

async function add(amount) {
  total += await amount;
  console.log('added', amount, total);
}

add(5);
add(7).then(() => console.log('final', total));
total = 100;
console.log('set', total);
