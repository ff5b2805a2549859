const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'vxe-table 2 to 4 (Vue 2 to 3): page, filter, edit and pick',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', ...same('.vxe-pager--next-btn') },
    { do: 'click', ...same('.vxe-sort--desc-btn') },
    { do: 'click', ...same('.vxe-filter--btn') },
    { do: 'click', ...same('.vxe-table--filter-option:has-text("White")') },
    { do: 'click', ...same('.vxe-table--filter-footer button >> nth=0') },
    { do: 'click', ...same('tr:has-text("Soave") td >> nth=3') },
    { do: 'fill', ...same('.vxe-default-input'), value: '24' },
    { do: 'click', ...same('tr:has-text("Soave") .vxe-cell--checkbox') },
    { do: 'click', ...same('.vxe-switch button') },
    { do: 'click', ...same('button:has-text("Reorder")') },
  ],
  outcome: same(`document.querySelector('output').value === 'Soave,24,true'`),
};
