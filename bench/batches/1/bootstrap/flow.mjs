const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Bootstrap 3 to 5: delete one ticket and edit another',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', ...same('.alert button') },
    { do: 'click', ...same('.dropdown-toggle') },
    { do: 'click', ...same('[data-queue]:text("Hardware")') },
    { do: 'click', ...same('.nav-tabs :text("Tickets")') },
    { do: 'click', ...same('tr:has-text("Spam") button >> nth=1') },
    { do: 'click', ...same('tr:has-text("Printer") button >> nth=0') },
    { do: 'fill', ...same('.modal .form-control'), value: 'Noor' },
    { do: 'click', ...same('label:has-text("High")') },
    { do: 'click', ...same('a:text("Advanced")') },
    { do: 'click', ...same('#advanced input') },
    { do: 'click', ...same('.modal .btn-primary') },
  ],
  outcome: same(`document.querySelector('output').value === 'Hardware,Printer jams,Noor,high,true,2'`),
};
