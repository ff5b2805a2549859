const form = document.querySelector('form');

form.addEventListener('submit', (event) => {
  event.preventDefault();
  const row = document.querySelector('ul').appendChild(document.createElement('li'));
  row.textContent = form.elements.namedItem('item').value;
  form.reset();
});
