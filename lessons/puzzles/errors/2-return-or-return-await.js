const fail = async () => Promise.reject('oops');

async function attempt(name, wait) {
  try {
    return wait ? await fail() : fail();
  } catch {
    console.log(name, 'caught');
  } finally {
    console.log(name, 'finally');
  }
}

attempt('A', true).catch(() => console.log('A out'));
attempt('B', false).catch(() => console.log('B out'));
