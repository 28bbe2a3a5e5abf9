const stream = new ReadableStream({ start(controller) { controller.enqueue('a'); controller.enqueue('b'); controller.close(); } });
(async () => {
  for await (const chunk of stream.pipeThrough(new TransformStream())) console.log(chunk);
  console.log(await new Blob(['blob']).text());
  console.log((await crypto.subtle.digest('SHA-256', new Uint8Array(1))).byteLength);
  console.log('end');
})();
