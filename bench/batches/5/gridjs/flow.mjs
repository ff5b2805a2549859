const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Grid.js 1 to 6: lend books',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', ...same('tr:has-text("Emma") button') },
    { do: 'click', ...same('.gridjs-pages button:text("Next")') },
    { do: 'click', ...same('tr:has-text("Ulysses") button') },
    { do: 'click', ...same('.gridjs-pages button:text-is("3")') },
    { do: 'click', ...same('tr:has-text("Walden") button') },
    { do: 'click', ...same('.gridjs-pages button:text("Previous")') },
    { do: 'click', ...same('.gridjs-pages button:text-is("1")') },
    { do: 'click', ...same('th:has-text("Year") button') },
    { do: 'click', ...same('tr:has-text("Hamlet") button') },
    { do: 'fill', ...same('.gridjs-search input'), value: 'Drac' },
    { do: 'click', ...same('tr:has-text("Dracula") button') },
  ],
  outcome: same(`document.querySelector('output').value === 'Emma,Ulysses,Walden,Hamlet,Dracula'`),
};
