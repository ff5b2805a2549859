const same = (selector) => ({ old: selector, new: selector });
const expected = [
  { name: 'Ken', role: 'Viewer', start: '2023-01-09' },
  { name: 'Linus', role: 'Editor', start: '2024-05-21', invite: true },
];

export default {
  name: 'Ant Design: add a member in a modal form, remove another from a paged table',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', ...same('.ant-tabs-tab:has-text("Members")') },
    { do: 'click', ...same('button:has-text("Add member")') },
    { do: 'fill', ...same('.ant-modal input.ant-input >> nth=0'), value: 'Linus' },
    { do: 'click', old: '.ant-select-selection', new: '.ant-select-selector' },
    {
      do: 'click',
      old: '.ant-select-dropdown-menu-item:text-is("Editor")',
      new: '.ant-select-item-option[title=Editor]',
    },
    { do: 'click', old: '.ant-calendar-picker-input', new: '.ant-picker-input input' },
    { do: 'click', old: 'td[title="May 21, 2024"]', new: 'td[title="2024-05-21"]' },
    { do: 'click', ...same('.ant-switch') },
    { do: 'click', ...same('.ant-modal-footer .ant-btn-primary') },
    { do: 'click', ...same('.ant-pagination-next') },
    { do: 'click', ...same('tr[data-row-key=Grace] button') },
    { do: 'click', ...same('.ant-popover .ant-btn-primary') },
  ],
  outcome: same(`document.querySelector('output').value === '${JSON.stringify(expected)}'`),
};
