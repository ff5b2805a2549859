/* global gridjs */
const books = {
  Ivanhoe: 1819,
  Emma: 1815,
  Kim: 1901,
  Candide: 1759,
  Ulysses: 1922,
  Dracula: 1897,
  Hamlet: 1603,
  Walden: 1854,
};
const lent = [];
function lend(title) {
  lent.push(title);
  document.querySelector('output').value = lent.join();
}
function show(pagination) {
  const formatter = (cell, row) => gridjs.h('button', { onClick: () => lend(row.cells[0].data) }, 'Lend');
  const data = Object.entries(books).map((book) => [...book, null]);
  const columns = ['Title', 'Year', { name: 'Loan', sort: false, formatter }];
  new gridjs.Grid({ columns, data, pagination, search: true, sort: true }).render(document.querySelector('#books'));
}
