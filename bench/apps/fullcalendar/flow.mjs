const same = (selector) => ({ old: selector, new: selector });
const event = (title) => same(`a.fc-event:has-text("${title}")`);
const day = (date) => same(`td.fc-day[data-date="${date}"]`);

export default {
  name: 'FullCalendar: browse months, drag an event, switch views',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', ...same('.fc-next-button') },
    { do: 'click', ...event('Offsite') },
    { do: 'click', ...same('.fc-today-button') },
    { do: 'drag', ...event('Design review'), to: day('2024-05-23') },
    { do: 'click', ...day('2024-05-09') },
    { do: 'click', old: '.fc-agendaWeek-button', new: '.fc-timeGridWeek-button' },
    { do: 'click', ...event('Lunch') },
    { do: 'click', ...same('.fc-listMonth-button') },
    { do: 'click', old: '.fc-list-item a:text-is("Retro")', new: '.fc-list-event a:text-is("Retro")' },
  ],
  outcome: same(
    `document.querySelector('output').value === 'opened Offsite;moved Design review to 2024-05-23;picked 2024-05-09;opened Lunch;opened Retro;'`,
  ),
};
