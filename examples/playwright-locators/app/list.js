const [form, list, template, status] = ['form', 'ul', 'template', '[role=status]'].map((css) =>
  document.querySelector(css),
);

const count = () => (status.textContent = `${list.children.length} to buy`);

form.addEventListener('submit', (event) => {
  event.preventDefault();
  const row = template.content.firstElementChild.cloneNode(true);
  row.querySelector('span').textContent = form.elements[0].value;
  row.querySelector('button').addEventListener('click', () => {
    row.remove();
    count();
  });
  list.append(row);
  form.reset();
  count();
});
