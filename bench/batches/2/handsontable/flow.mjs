const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Handsontable 7 to 15: edit, sort and filter a sheet',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'dblclick', ...same('#sheet > .ht_master tbody tr:nth-child(2) td:nth-of-type(2)') },
    { do: 'fill', ...same('textarea.handsontableInput:visible'), value: '45' },
    { do: 'press', ...same('textarea.handsontableInput:visible'), value: 'Enter' },
    { do: 'click', ...same('#sheet > .ht_master tbody tr:nth-child(3) td:nth-of-type(4) input') },
    { do: 'click', ...same('#sheet > .ht_master tbody tr:nth-child(1) td:nth-of-type(3) .htAutocompleteArrow') },
    { do: 'click', ...same('.listbox .ht_master td:text("Travel")') },
    { do: 'click', ...same('#sheet > .ht_clone_top .colHeader:text("Amount")') },
    { do: 'click', ...same('#sheet > .ht_clone_top th:has-text("Kind") .changeType') },
    { do: 'click', ...same('.htUIMultipleSelect .ht_master label:has-text("Food") input') },
    { do: 'click', ...same('.htUIButtonOK input') },
    { do: 'click', ...same('#total') },
  ],
  outcome: same(
    `document.querySelector('output').value === 'Taxi,18,Travel,false,Hotel,45,Travel,false,Train,60,Travel,true'`,
  ),
};
