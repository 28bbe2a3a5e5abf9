class Loud extends Promise {
  constructor(executor) { super(executor); console.log('made'); }
}
(async () => {
  console.log(await Loud.resolve('awaited').then((value) => value));
  console.log('end');
})();
Promise.resolve().then(() => console.log(1)).then(() => console.log(2));
