const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'SunEditor 2 to 3: write and format a recipe',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'fill', ...same('#recipe'), value: 'Flatbread' },
    { do: 'click', ...same('.se-wrapper-wysiwyg') },
    { do: 'keys', ...same('.se-wrapper-wysiwyg'), value: 'Knead well' },
    { do: 'press', ...same('.se-wrapper-wysiwyg'), value: 'Shift+Home' },
    { do: 'click', old: '[data-command=bold]', new: '[data-command=bold]' },
    { do: 'click', ...same('[data-command=italic]') },
    { do: 'click', ...same('.se-toolbar .se-btn[data-command=align]') },
    { do: 'click', old: '.se-list-align [data-value=center]', new: '.se-list-align [data-command=center]' },
    { do: 'click', ...same('.se-toolbar .se-btn[data-command=list]') },
    { do: 'click', old: '[data-command=OL]', new: '[data-command=ol]' },
    { do: 'click', ...same('#keep') },
  ],
  outcome: same(`/^Flatbread <ol.*center.*<em>/.test(document.querySelector('output').value)`),
};
