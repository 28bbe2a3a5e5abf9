const box = document.body.appendChild(document.createElement('div'));
requestAnimationFrame(() => {
  new ResizeObserver(() => console.log('end')).observe(box);
  box.style.height = '20px';
  console.log('frame');
});
