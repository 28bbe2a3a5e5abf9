function pair(place) {
  process.nextTick(() => console.log(place, 'tick'));
  Promise.resolve().then(() => console.log(place, 'promise'));
}

pair('script:');
Promise.resolve().then(() => pair('in a job:'));
