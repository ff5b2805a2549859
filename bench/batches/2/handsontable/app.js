/* global Handsontable */
const sheet = new Handsontable(document.querySelector('#sheet'), {
  data: [
    ['Taxi', 18, 'Other', false],
    ['Hotel', 120, 'Travel', false],
    ['Train', 60, 'Travel', false],
    ['Lunch', 14, 'Food', false],
  ],
  colHeaders: ['Expense', 'Amount', 'Kind', 'Paid'],
  columns: [{}, { type: 'numeric' }, { type: 'dropdown', source: ['Food', 'Travel', 'Other'] }, { type: 'checkbox' }],
  colWidths: 140,
  height: 300,
  rowHeaders: true,
  columnSorting: true,
  filters: true,
  dropdownMenu: ['filter_by_value', 'filter_action_bar'],
  licenseKey: 'non-commercial-and-evaluation',
});
document.querySelector('#total').onclick = () => (document.querySelector('output').value = sheet.getData().join());
