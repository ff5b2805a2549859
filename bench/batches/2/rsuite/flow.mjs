const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'React Suite 3 to 5: post a vacancy',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'fill', ...same('.rs-form-group:has-text("Job title") input'), value: 'Baker' },
    { do: 'click', ...same('.rs-picker-select .rs-picker-toggle') },
    { do: 'fill', old: '.rs-picker-search-bar-input', new: '.rs-search-box input', value: 'Gh' },
    { do: 'click', ...same('.rs-picker-select-menu-item:has-text("Ghent")') },
    { do: 'click', ...same('.rs-input-number-touchspin-up') },
    { do: 'click', old: '.rs-btn-toggle', new: '.rs-toggle-presentation' },
    { do: 'click', old: '.rs-picker-date .rs-picker-toggle', new: '.rs-picker-date input' },
    { do: 'click', ...same('.rs-calendar-header-forward') },
    { do: 'click', old: '[title="2024-06-18"] > *', new: '.rs-calendar-table-cell-day:text-is("18")' },
    { do: 'click', ...same('.rs-picker-toolbar button:has-text("Ok")') },
    { do: 'click', ...same('.rs-radio label:has-text("Night")') },
    { do: 'click', ...same('button:has-text("Post")') },
  ],
  outcome: same(`document.querySelector('output').value === 'Baker,Ghent,2,true,5/18,Night'`),
};
