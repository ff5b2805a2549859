const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Choices 3 to 11 and flatpickr 2 to 4: search for a crossing',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', ...same('.choices:has(#port) .choices__inner') },
    { do: 'fill', ...same('.choices:has(#port) input.choices__input'), value: 'Die' },
    { do: 'click', ...same('.choices__item--choice:has-text("Dieppe")') },
    { do: 'click', ...same('.choices__list--multiple .choices__item:has-text("Breakfast") button') },
    { do: 'click', ...same('.choices:has(#needs) input.choices__input') },
    { do: 'click', ...same('.choices__item--choice:has-text("Kennel")') },
    { do: 'click', ...same('h1') },
    { do: 'click', ...same('#day') },
    { do: 'click', ...same('.flatpickr-next-month') },
    { do: 'click', ...same('.flatpickr-day[aria-label="June 21, 2024"]') },
    { do: 'click', ...same('h1') },
    { do: 'click', ...same('#find') },
  ],
  outcome: same(`document.querySelector('output').value === 'Dieppe,Cabin,Kennel,2024-06-21'`),
};
