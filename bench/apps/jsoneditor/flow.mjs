const same = (selector) => ({ old: selector, new: selector });
const row = (field) => `table.jsoneditor-tree > tbody > tr:has(.jsoneditor-field:text-is("${field}"))`;
const expected = { name: 'invoices', debug: true, server: { host: 'localhost', port: 8080 }, tags: ['a', 'b'] };

export default {
  name: 'JSON Editor: edit values, remove a field, undo and redo, switch mode',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'fill', ...same(`${row('name')} .jsoneditor-value`), value: 'invoices' },
    { do: 'check', ...same(`${row('debug')} input[type=checkbox]`) },
    { do: 'click', ...same(`${row('server')} button.jsoneditor-collapsed`) },
    { do: 'fill', ...same(`${row('port')} .jsoneditor-value`), value: '8080' },
    {
      do: 'click',
      old: `${row('legacy')} button.jsoneditor-contextmenu`,
      new: `${row('legacy')} button.jsoneditor-contextmenu-button`,
    },
    { do: 'click', ...same('button.jsoneditor-remove') },
    { do: 'click', ...same('button.jsoneditor-undo') },
    { do: 'click', ...same('button.jsoneditor-redo') },
    { do: 'fill', ...same('.jsoneditor-search input'), value: 'host' },
    { do: 'click', ...same('button.jsoneditor-modes') },
    { do: 'click', ...same('button.jsoneditor-type-modes:has-text("Text")') },
    { do: 'click', ...same('button.jsoneditor-compact') },
  ],
  outcome: same(`document.querySelector('textarea.jsoneditor-text').value === '${JSON.stringify(expected)}'`),
};
