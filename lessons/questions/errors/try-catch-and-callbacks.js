process.on('uncaughtException', (error) => {
  console.log('uncaught:', error.message);
});

async function main() {
  try {
    setImmediate(() => {
      throw new Error('from a callback');
    });
    await new Promise((_, reject) => {
      setImmediate(reject, new Error('from an await'));
    });
  } catch (error) {
    console.log('caught:', error.message);
  }
}
main();
