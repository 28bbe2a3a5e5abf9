console.log(`${Promise.prototype.then}`, setTimeout.name, setTimeout.length, `${() => new Promise(fetch)}`);
console.log(Object.keys(window).filter((name) => name.includes('$')).length, new Promise(() => {}).constructor === Promise);
const watched = new Proxy({}, { getPrototypeOf() { console.log('trap'); return null; }, ownKeys() { console.log('trap'); return []; } });
const same = Object(watched);
try { Number(1).then(); } catch (error) { console.log(error.message, same === watched); }
console.log('end');
