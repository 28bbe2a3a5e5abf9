const jobs = [['A', 350], ['B', 100], ['C', 100]];

async function worker(name) {
  while (jobs.length > 0) {
    const [job, ms] = jobs.shift();
    console.log(name, 'takes', job);
    await new Promise((done) => setTimeout(done, ms));
  }
  console.log(name, 'rests');
}

Promise.all([worker('Al'), worker('Bea')])
  .then(() => console.log('all done'));
setTimeout(() => console.log('150 ms'), 150);
