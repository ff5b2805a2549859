const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'jExcel 3 to Jspreadsheet 5: edit a rota',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', ...same('tbody td[data-x="3"][data-y="1"] input') },
    { do: 'dblclick', ...same('tbody td[data-x="1"][data-y="0"]') },
    { do: 'fill', ...same('tbody td[data-x="1"][data-y="0"] input'), value: 'Kitchen' },
    { do: 'press', ...same('tbody td[data-x="1"][data-y="0"] input'), value: 'Enter' },
    { do: 'dblclick', ...same('tbody td[data-x="2"][data-y="2"]') },
    { do: 'click', ...same('.jdropdown-item:has-text("Night")') },
    { do: 'click', old: '.jexcel_page:text-is("2")', new: '.jss_page:text-is("2")' },
    { do: 'click', ...same('tbody td[data-x="3"][data-y="4"] input') },
    { do: 'fill', old: '.jexcel_search', new: '.jss_search', value: 'Wen' },
    { do: 'click', ...same('#save') },
  ],
  outcome: same(
    `document.querySelector('output').value === 'Uma,Kitchen,Early,false,Vik,Bar,Late,true,Wen,Door,Night,false,Xia,Till,Late,false,Yan,Floor,Early,true'`,
  ),
};
