const worker = new Worker('parts/double.js');
worker.onmessage = ({ data }) => {
  console.log(data);
  if (data < 8) return worker.postMessage(data);
  worker.terminate();
  console.log('end');
};
worker.postMessage(2);
