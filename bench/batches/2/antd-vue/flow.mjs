const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Ant Design Vue 1 to 4 (Vue 2 to 3): filter books and lend one',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', old: 'th .anticon-filter', new: 'th .ant-table-filter-trigger' },
    { do: 'click', ...same('.ant-table-filter-dropdown li:has-text("Novel")') },
    { do: 'click', old: '.ant-table-filter-dropdown .confirm', new: '.ant-table-filter-dropdown .ant-btn-primary' },
    { do: 'click', old: '.ant-pagination-next a', new: '.ant-pagination-next button' },
    { do: 'click', ...same('tr:has-text("Middlemarch") input') },
    { do: 'fill', ...same('.ant-form-item:has-text("Reader") input'), value: 'Tomas' },
    { do: 'click', old: '.ant-select-selection', new: '.ant-select-selector' },
    {
      do: 'click',
      old: '.ant-select-dropdown-menu-item:has-text("Riverside")',
      new: '.ant-select-item-option:has-text("Riverside")',
    },
    { do: 'click', ...same('.ant-rate-star >> nth=3') },
    { do: 'click', ...same('.ant-switch') },
    { do: 'click', ...same('button:has-text("Lend")') },
    { do: 'click', ...same('.ant-popover .ant-btn-primary') },
  ],
  outcome: same(`document.querySelector('output').value === 'Middlemarch,Tomas,Riverside,4,true'`),
};
