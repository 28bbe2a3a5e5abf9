const fs = require('fs');

function ask(name) {
  fs.stat('.', () => {
    console.log(name, 'back');
    process.nextTick(() => console.log(name, 'tick'));
  });
}

ask('A');
ask('B');
console.log('both asked');
