async function check() {
  console.log('checking');
  throw new Error('bad');
}

try {
  check().catch(() => console.log('rejected'));
  console.log('carried on');
} catch {
  console.log('caught');
} finally {
  console.log('finally');
}
