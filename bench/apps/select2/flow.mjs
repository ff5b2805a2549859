const option = (text) => ({
  old: `#select2-drop .select2-result-label:has-text("${text}")`,
  new: `.select2-results__option:text-is("${text}")`,
});
const labels = { old: '#s2id_labels input', new: '#labels + .select2 input' };
const done = `document.querySelector('output').value === 'team=Platform&owner=Grace&labels=urgent'`;

export default {
  name: 'Select2: pick, search and multi-select in a form',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', old: '#s2id_team .select2-choice', new: '#team + .select2 .select2-selection' },
    { do: 'click', ...option('Platform') },
    { do: 'click', old: '#s2id_owner .select2-choice', new: '#owner + .select2 .select2-selection' },
    { do: 'fill', old: '#select2-drop input', new: '.select2-dropdown input', value: 'gra' },
    { do: 'click', ...option('Grace') },
    { do: 'click', ...labels },
    { do: 'click', ...option('docs') },
    { do: 'fill', ...labels, value: 'urg' },
    { do: 'press', ...labels, value: 'Enter' },
    {
      do: 'click',
      old: '.select2-search-choice:has-text("docs") a',
      new: '.select2-selection__choice[title=docs] .select2-selection__choice__remove',
    },
    { do: 'click', old: 'form button', new: 'form button' },
  ],
  outcome: { old: done, new: done },
};
