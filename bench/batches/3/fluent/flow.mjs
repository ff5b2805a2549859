const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Office UI Fabric 5 to Fluent UI 8: ask for leave',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'fill', ...same('.ms-TextField:has-text("Reason") input'), value: 'Wedding' },
    { do: 'click', ...same('.ms-Dropdown') },
    { do: 'click', ...same('.ms-Dropdown-item:has-text("Unpaid")') },
    { do: 'click', old: '.ms-DatePicker input', new: '.ms-DatePicker [role=combobox]' },
    { do: 'click', old: '.ms-DatePicker-nextMonth', new: 'button[title^="Go to next month"]' },
    { do: 'click', old: '.ms-DatePicker-day:has-text("17")', new: 'td button:has-text("17")' },
    { do: 'click', ...same('.ms-UpButton') },
    { do: 'click', ...same('.ms-Toggle button') },
    { do: 'click', ...same('.ms-ChoiceField label:has-text("Afternoon")') },
    { do: 'click', old: '.ms-Checkbox', new: '.ms-Checkbox-label' },
    { do: 'click', ...same('button:has-text("Request")') },
  ],
  outcome: same(`/^Wedding,Unpaid,5-17,2,true,Afternoon,true$/.test(document.querySelector('output').value)`),
};
