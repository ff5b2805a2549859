const same = (selector) => ({ old: selector, new: selector });
const action = (invoice, label) => same(`tr:has-text("${invoice}") button:text-is("${label}")`);

export default {
  name: 'DataTables: page, search, sort and act on rows',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', old: '.paginate_button:text-is("3")', new: '.dt-paging-button:text-is("3")' },
    { do: 'click', ...action('INV-124', 'Approve') },
    { do: 'click', old: '.paginate_button.next', new: '.dt-paging-button.next' },
    { do: 'click', ...action('INV-137', 'Reject') },
    { do: 'select', old: '.dataTables_length select', new: '.dt-length select', value: '25' },
    { do: 'fill', old: '.dataTables_filter input', new: '.dt-search input', value: 'Initech' },
    { do: 'click', ...same('th:has-text("Amount")') },
    { do: 'click', ...action('INV-118', 'Approve') },
  ],
  outcome: same(
    `document.querySelector('output').value === 'Approve INV-124;Reject INV-137;Approve INV-118;' && table.page.len() === 25 && table.order()[0][0] === 2 && table.page.info().recordsDisplay === 9`,
  ),
};
