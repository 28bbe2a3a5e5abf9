function dive(depth) {
  console.log('down', depth);
  if (depth < 2) dive(depth + 1);
  setTimeout(() => console.log('bubble', depth), 0);
  console.log('up', depth);
}

dive(1);
