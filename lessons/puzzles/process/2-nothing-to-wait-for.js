async function main() {
  console.log('start');
  try {
    await new Promise(() => console.log('promised'));
    console.log('kept');
  } finally {
    console.log('clean up');
  }
}

process.on('exit', (n) => console.log('exit', n));
main().then(() => console.log('done'));
setImmediate(() => console.log('immediate'));
