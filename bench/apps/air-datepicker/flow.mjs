const same = (selector) => ({ old: selector, new: selector });
const inPicker = (before, after) => ({ old: `.datepicker.active ${before}`, new: `.air-datepicker.-active- ${after}` });
const day = (month, date) =>
  inPicker(
    `.datepicker--cell-day[data-month="${month}"][data-date="${date}"]`,
    `.-day-[data-month="${month}"][data-date="${date}"]`,
  );

export default {
  name: 'Air Datepicker: pick two dates through the day and month views',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', ...same('[name=arrive]') },
    { do: 'click', ...inPicker('[data-action=next]', '[data-action=next]') },
    { do: 'click', ...day(5, 28) },
    { do: 'click', ...same('[name=leave]') },
    { do: 'click', ...inPicker('.datepicker--nav-title', '.air-datepicker-nav--title') },
    { do: 'click', ...inPicker('.datepicker--cell-month[data-month="7"]', '.-month-[data-month="7"]') },
    { do: 'click', ...inPicker('[data-action=prev]', '[data-action=prev]') },
    { do: 'click', ...day(6, 2) },
    { do: 'click', ...same('form button') },
  ],
  outcome: same(`document.querySelector('output').value === '06/28/2024 to 07/02/2024'`),
};
