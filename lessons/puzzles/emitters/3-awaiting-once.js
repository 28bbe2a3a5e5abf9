const { EventEmitter, once } = require('events');
const job = new EventEmitter();

(async () => {
  await once(job, 'start');
  console.log('saw start');
  const [when] = await once(job, 'step');
  console.log('saw', when);
})();

job.on('step', (when) => console.log('step', when));
job.emit('start');
job.emit('step', 'sync');
process.nextTick(() => job.emit('step', 'tick'));
setImmediate(() => job.emit('step', 'check'));
