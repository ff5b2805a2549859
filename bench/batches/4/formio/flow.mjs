const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Form.io 3 to 5: claim expenses',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'fill', ...same('[name="data[employee]"]'), value: 'Noor' },
    { do: 'click', ...same('.formio-component-team .choices') },
    { do: 'click', ...same('.choices__list--dropdown .choices__item:has-text("Support")') },
    { do: 'click', ...same('[value=Cheque]') },
    { do: 'click', ...same('[name="data[urgent]"]') },
    { do: 'click', ...same('button:has-text("Next")') },
    { do: 'fill', ...same('tbody tr:nth-child(1) input >> nth=0'), value: 'Taxi' },
    { do: 'click', ...same('button:has-text("Add Another")') },
    { do: 'fill', ...same('tbody tr:nth-child(2) input >> nth=0'), value: 'Hotel' },
    { do: 'fill', ...same('tbody tr:nth-child(2) input >> nth=1'), value: '140' },
    { do: 'click', ...same('tbody tr:nth-child(1) button') },
    { do: 'click', ...same('button:has-text("Submit")') },
  ],
  outcome: same(`document.querySelector('output').value === 'Noor,Support,Cheque,true,Hotel,140'`),
};
