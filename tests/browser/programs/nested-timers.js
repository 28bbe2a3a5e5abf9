(function again(depth) {
  console.log('depth', depth);
  if (depth < 8) setTimeout(again, 0, depth + 1);
  else console.log('end');
})(0);
