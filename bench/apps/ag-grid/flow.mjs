const same = (selector) => ({ old: selector, new: selector });
const row = (product) => `.ag-center-cols-container .ag-row:has-text("${product}")`;
const header = (id) => ({ old: `[col-id=${id}] .ag-header-cell-text`, new: `.ag-header-cell[col-id=${id}]` });
const tick = (product) => same(`${row(product)} .ag-selection-checkbox`);

export default {
  name: 'AG Grid: sort, page, select rows, edit a cell and filter',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', ...header('price') },
    { do: 'click', ...tick('Lamp 301') },
    { do: 'click', old: '[ref=btNext]', new: '[data-ref=btNext]' },
    { do: 'click', ...tick('Desk 202') },
    { do: 'dblclick', ...same(`${row('Desk 202')} [col-id=stock]`) },
    { do: 'fill', ...same('.ag-cell-inline-editing input'), value: '40' },
    { do: 'press', ...same('.ag-cell-inline-editing input'), value: 'Enter' },
    { do: 'hover', ...header('colour') },
    {
      do: 'click',
      old: '[col-id=colour] .ag-header-cell-menu-button',
      new: '[col-id=colour] .ag-header-cell-filter-button',
    },
    { do: 'fill', ...same('.ag-filter input[type=text] >> nth=0'), value: 'white' },
  ],
  outcome: same(
    `grid.getSelectedRows().map((row) => row.product + ':' + row.stock).sort().join() === 'Desk 202:40,Lamp 301:4' && grid.getDisplayedRowCount() === 8`,
  ),
};
