/* global rows */
const options = {
  data: [
    ['Uma', 'Office', 'Early', false],
    ['Vik', 'Bar', 'Late', false],
    ['Wen', 'Door', 'Early', false],
    ['Xia', 'Till', 'Late', false],
    ['Yan', 'Floor', 'Early', false],
  ],
  columns: [
    { title: 'Name', width: 120 },
    { title: 'Post', width: 120 },
    { title: 'Shift', width: 120, type: 'dropdown', source: ['Early', 'Late', 'Night'] },
    { title: 'Keys', width: 80, type: 'checkbox' },
  ],
  search: true,
  pagination: 3,
};
document.querySelector('#save').onclick = () => (document.querySelector('output').value = rows().join());
