const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Framework7 3 to 8: order a pizza',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'fill', ...same('[name=street]'), value: 'Mill Lane 4' },
    { do: 'click', ...same('.smart-select') },
    { do: 'click', ...same('.popup label:has-text("Rocket")') },
    { do: 'click', ...same('.popup label:has-text("Capers")') },
    { do: 'click', ...same('.popup .popup-close') },
    { do: 'click', ...same('.stepper-button-plus') },
    { do: 'click', ...same('.toggle') },
    { do: 'click', ...same('[name=day]') },
    { do: 'click', ...same('.calendar-next-month-button') },
    { do: 'click', ...same('.calendar-month-current .calendar-day[data-day="14"] span') },
    { do: 'click', ...same('#order') },
    { do: 'click', ...same('.dialog-button:has-text("OK")') },
  ],
  outcome: same(`document.querySelector('output').value === 'Mill Lane 4,Rocket,Capers,2,yes,2024-06-14'`),
};
