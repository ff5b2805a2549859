const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Jodit 3 to 4: write and format a story',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'fill', ...same('#headline'), value: 'Bridge reopens' },
    { do: 'click', old: '.jodit_wysiwyg', new: '.jodit-wysiwyg' },
    { do: 'keys', old: '.jodit_wysiwyg', new: '.jodit-wysiwyg', value: 'Traffic is back' },
    { do: 'press', old: '.jodit_wysiwyg', new: '.jodit-wysiwyg', value: 'Control+a' },
    { do: 'click', old: '.jodit_toolbar_btn-bold > a', new: '.jodit-toolbar-button_bold > button' },
    { do: 'click', old: '.jodit_toolbar_btn-italic > a', new: '.jodit-toolbar-button_italic > button' },
    { do: 'click', old: '.jodit_toolbar_btn-paragraph > a', new: '.jodit-toolbar-button_paragraph > button' },
    { do: 'click', old: '.jodit_toolbar_btn-h2 > a', new: '.jodit-popup button:has-text("Heading 2")' },
    { do: 'click', old: '.jodit_toolbar_btn-underline > a', new: '.jodit-toolbar-button_underline > button' },
    { do: 'click', ...same('#publish') },
  ],
  outcome: same(`/^Bridge reopens <h2.*<u>/.test(document.querySelector('output').value)`),
};
