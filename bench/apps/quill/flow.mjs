const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Quill: write a line, format it and link it',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'fill', ...same('.ql-editor'), value: 'Release notes' },
    { do: 'press', ...same('.ql-editor'), value: 'ControlOrMeta+a' },
    { do: 'click', ...same('button.ql-italic') },
    { do: 'click', ...same('.ql-header .ql-picker-label') },
    { do: 'click', ...same('.ql-header .ql-picker-item[data-value="2"]') },
    { do: 'click', ...same('.ql-background .ql-picker-label') },
    { do: 'click', ...same('.ql-background .ql-picker-item[data-value="#ffff00"]') },
    { do: 'click', ...same('.ql-align .ql-picker-label') },
    { do: 'click', ...same('.ql-align .ql-picker-item[data-value=center]') },
    { do: 'click', ...same('button.ql-link') },
    { do: 'fill', ...same('.ql-tooltip input'), value: '/app/notes' },
    { do: 'click', ...same('.ql-tooltip .ql-action') },
  ],
  outcome: same(
    `(({ italic, header, background, align, link }) => [italic, header, background, align, link].join())(quill.getFormat(0, 13)) === 'true,2,#ffff00,center,/app/notes'`,
  ),
};
