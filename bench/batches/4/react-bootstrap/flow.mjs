const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'React Bootstrap 0.33 to 2: schedule a newsletter',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', old: '.alert > button.close:not(.sr-only)', new: '.alert .btn-close' },
    { do: 'click', ...same('.pagination li:nth-child(5) a') },
    { do: 'click', ...same('[role=tab]:text("Compose")') },
    { do: 'fill', ...same('#Subject'), value: 'Spring' },
    { do: 'select', ...same('#Audience'), value: 'Members' },
    { do: 'click', ...same('label:has-text("Track opens")') },
    { do: 'click', old: '.panel-title a', new: '.accordion-button' },
    { do: 'click', ...same('label:has-text("Plain text")') },
    { do: 'click', ...same('.dropdown-toggle') },
    { do: 'click', ...same('a:text("Send later")') },
    { do: 'fill', ...same('#Hour'), value: 'nine' },
    { do: 'click', ...same('.modal button:text("Schedule")') },
  ],
  outcome: same(`document.querySelector('output').value === 'false,2,Spring,Members,true,plain,nine'`),
};
