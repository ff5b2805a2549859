const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'w2ui 1.5 to 2: search a grid, delete a row and order an item',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', ...same('.w2ui-col-header:has-text("Item")') },
    { do: 'click', ...same('.w2ui-grid-records td[col="0"]:has-text("Chisel")') },
    { do: 'click', ...same('#tb_grid_toolbar_item_w2ui-delete') },
    { do: 'click', old: '.w2ui-message button:has-text("Delete")', new: '.w2ui-message button:has-text("Delete")' },
    { do: 'fill', ...same('#grid_grid_search_all'), value: 'Ha' },
    { do: 'press', ...same('#grid_grid_search_all'), value: 'Enter' },
    { do: 'click', ...same('.w2ui-grid-records td[col="0"]:has-text("Handsaw")') },
    { do: 'fill', ...same('input[name=amount]'), value: '12' },
    { do: 'click', old: '.w2ui-field:has-text("Supplier") .w2ui-field-helper input', new: '#supplier' },
    { do: 'click', old: '.w2ui-overlay td:text("Nordholz")', new: '.w2ui-overlay .menu-text:text("Nordholz")' },
    { do: 'click', ...same('input[name=urgent]') },
    { do: 'click', ...same('button[name=Order]') },
  ],
  outcome: same(`document.querySelector('output').value === '3,Handsaw,12,Nordholz,true'`),
};
