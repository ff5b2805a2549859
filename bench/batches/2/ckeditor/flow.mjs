const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'CKEditor 5, 12 to 41: write minutes with a link and a list',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'fill', ...same('#topic'), value: 'Roof' },
    { do: 'click', ...same('.ck-editor__editable_inline') },
    { do: 'keys', ...same('.ck-editor__editable_inline'), value: 'Ask for quotes' },
    { do: 'press', ...same('.ck-editor__editable_inline'), value: 'Control+a' },
    { do: 'click', ...same('button:has(> .ck-button__label:text-is("Bold")):visible') },
    { do: 'click', ...same('button:has(> .ck-button__label:text-is("Link")):visible') },
    { do: 'fill', ...same('.ck-link-form input'), value: '/quotes' },
    { do: 'click', ...same('.ck-link-form .ck-button-save') },
    { do: 'click', ...same('.ck-heading-dropdown > button') },
    { do: 'click', ...same('.ck-list .ck-heading_heading2') },
    { do: 'click', ...same('button:has(> .ck-button__label:text-is("Undo")):visible') },
    { do: 'click', ...same('button:has(> .ck-button__label:text-is("Bulleted List")):visible') },
    { do: 'click', ...same('#file') },
  ],
  outcome: same(
    `document.querySelector('output').value === 'Roof <ul><li><a href="/quotes"><strong>Ask for quotes</strong></a></li></ul>'`,
  ),
};
