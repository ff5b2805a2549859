const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Bootstrap Datetimepicker 4 to Tempus Dominus 6: pick a start and an end',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'fill', ...same('#band'), value: 'The Ferns' },
    { do: 'click', ...same('#from > span') },
    {
      do: 'click',
      old: '.bootstrap-datetimepicker-widget .day:text-is("20")',
      new: '.tempus-dominus-widget.show .day:text-is("20")',
    },
    {
      do: 'click',
      old: '.bootstrap-datetimepicker-widget [data-action=togglePicker]',
      new: '.tempus-dominus-widget.show [data-action=togglePicker]',
    },
    {
      do: 'click',
      old: '.bootstrap-datetimepicker-widget [data-action=incrementHours]',
      new: '.tempus-dominus-widget.show [data-action=incrementHours]',
    },
    {
      do: 'click',
      old: '.bootstrap-datetimepicker-widget [data-action=close]',
      new: '.tempus-dominus-widget.show [data-action=close]',
    },
    { do: 'click', ...same('#until > span') },
    {
      do: 'click',
      old: '.bootstrap-datetimepicker-widget .datepicker-days .next',
      new: '.tempus-dominus-widget.show .next',
    },
    {
      do: 'click',
      old: '.bootstrap-datetimepicker-widget .day:text-is("12")',
      new: '.tempus-dominus-widget.show .day:text-is("12")',
    },
    {
      do: 'click',
      old: '.bootstrap-datetimepicker-widget [data-action=close]',
      new: '.tempus-dominus-widget.show [data-action=close]',
    },
    { do: 'click', ...same('#book') },
  ],
  outcome: same(`document.querySelector('output').value === 'The Ferns,2024-05-20 11:00,2024-06-12 10:00'`),
};
