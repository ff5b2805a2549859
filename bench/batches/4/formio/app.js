/* global Formio */
const values = (...labels) => labels.map((label) => ({ label, value: label }));
const field = (type, label, more) => ({ type, label, key: label.toLowerCase(), input: true, ...more });
const page = (title, ...components) => ({ type: 'panel', title, key: title.toLowerCase(), components });
const components = [
  page(
    'Claimant',
    field('textfield', 'Employee'),
    field('select', 'Team', { dataSrc: 'values', data: { values: values('Sales', 'Support', 'Legal') } }),
    field('radio', 'Payment', { values: values('Transfer', 'Cheque') }),
    field('checkbox', 'Urgent'),
  ),
  page('Costs', field('datagrid', 'Lines', { components: [field('textfield', 'Item'), field('number', 'Amount')] })),
];
Formio.createForm(document.querySelector('#form'), { display: 'wizard', components }).then((form) => {
  form.on('submit', ({ data: { employee, team, payment, urgent, lines } }) => {
    const costs = lines.map(({ item, amount }) => [item, amount]);
    document.querySelector('output').value = [employee, team, payment, urgent, costs].join();
  });
});
