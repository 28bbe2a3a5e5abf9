let cached = false;
function get(callback) {
  if (cached) return callback();
  cached = true;
  setImmediate(callback);
}

function use() {
  get(() => console.log('callback'));
  console.log('after the call');
}

use();
setImmediate(use);
