import { value } from './parts/awaiting.mjs';
queueMicrotask(() => console.log('microtask'));
await null;
console.log(value);
console.log('end');
