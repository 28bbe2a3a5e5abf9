setTimeout(() => console.log('one'), 1);
setTimeout(() => console.log('zero'), 0);
setTimeout(() => console.log('fifty'), '50');
setTimeout(() => console.log('none'));
setTimeout(() => console.log('half'), 0.5);
