const same = (selector) => ({ old: selector, new: selector });
const question = (title, part) => ({
  old: `.sv_qstn:has-text("${title}") ${part}`,
  new: `.sd-question:has-text("${title}") ${part}`,
});
const choice = (value) => same(`label:has(input[value="${value}"])`);
const cell = (row, value) => same(`tr:has-text("${row}") label:has(input[value="${value}"])`);
const expected = {
  name: 'Ada',
  company: 'Engines Ltd',
  usage: 'Weekly',
  features: ['Exports'],
  score: 4,
  quality: { Speed: 'Good', Support: 'Fair' },
  wish: 'Dark mode',
};

export default {
  name: 'SurveyJS (Knockout to Preact): answer a two-page survey',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'fill', ...question('Your name', 'input'), value: 'Ada' },
    { do: 'fill', ...question('Company', 'input'), value: 'Engines Ltd' },
    { do: 'click', ...choice('Weekly') },
    { do: 'click', ...choice('Exports') },
    { do: 'click', old: '.sv_next_btn', new: '.sd-navigation__next-btn' },
    { do: 'click', ...choice('4') },
    { do: 'click', ...cell('Speed', 'Good') },
    { do: 'click', ...cell('Support', 'Fair') },
    { do: 'fill', ...question('What should we add?', 'textarea'), value: 'Dark mode' },
    { do: 'click', old: '.sv_complete_btn', new: '.sd-navigation__complete-btn' },
  ],
  outcome: same(`survey.state === 'completed' && JSON.stringify(survey.data) === '${JSON.stringify(expected)}'`),
};
