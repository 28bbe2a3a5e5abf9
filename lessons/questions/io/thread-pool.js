const crypto = require('crypto');
const fs = require('fs');

for (let i = 0; i < 4; i++) {
  crypto.pbkdf2('word', 'salt', 50000, 64, 'sha512', () => {
    console.log('hash');
  });
}
fs.stat('.', () => console.log('stat'));
setImmediate(() => console.log('the loop is free'));
