const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Selectize to Tom Select, and intl-tel-input 12 to 25: ask for a call',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', old: '.selected-flag', new: '.iti__selected-country' },
    { do: 'click', ...same('li[data-country-code=pt]') },
    { do: 'fill', ...same('#phone'), value: '912345678' },
    { do: 'click', old: '.single .selectize-input', new: '.single .ts-control' },
    { do: 'click', ...same('.option:text("Optical")') },
    { do: 'click', old: '.multi .selectize-input', new: '.multi .ts-control' },
    { do: 'click', ...same('.option:text("Dutch")') },
    { do: 'click', ...same('.option:text("Tamil")') },
    { do: 'click', ...same('.item[data-value=Dutch] .remove') },
    { do: 'click', ...same('#call') },
  ],
  outcome: same(`document.querySelector('output').value === 'pt,912345678,Optical,Tamil'`),
};
