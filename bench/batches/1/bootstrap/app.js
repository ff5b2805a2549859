const one = (selector) => document.querySelector(selector);
let [queue, subject] = ['', ''];
for (const item of document.querySelectorAll('[data-queue]')) item.onclick = () => void (queue = item.textContent);
for (const text of ['Laptop is slow', 'Printer jams', 'Spam offer']) {
  const row = one('template').content.firstElementChild.cloneNode(true);
  const [edit, remove] = row.querySelectorAll('button');
  row.cells[0].textContent = text;
  edit.onclick = () => (subject = text);
  remove.onclick = () => row.remove();
  one('tbody').append(row);
}
one('.modal .btn-primary').onclick = () => {
  const fields = [one('.form-control').value, one('[name=priority]:checked').value, one('#advanced input').checked];
  one('output').value = [queue, subject, ...fields, one('tbody').rows.length].join();
};
