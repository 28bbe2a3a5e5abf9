const add = (a, b) => a + b;
try { structuredClone({ add }); } catch (error) { console.log(error.message); }
(async () => Symbol.keyFor(add))().catch((error) => console.log(error.message)).then(() => console.log('end'));
