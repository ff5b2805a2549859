const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Buefy 0.8 to 3 (Vue 2 to 3): pick members and invite them',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', ...same('th:has-text("Joined")') },
    { do: 'click', ...same('tr:has-text("Petra") .check') },
    { do: 'click', ...same('.pagination-next') },
    { do: 'click', ...same('tr:has-text("Ines") .check') },
    { do: 'click', ...same('.tabs a:has-text("Invitation")') },
    { do: 'fill', ...same('.field:has(> label:text("Subject")) input'), value: 'Spring dinner' },
    { do: 'select', ...same('.field:has(> label:text("Room")) select'), value: 'Library' },
    { do: 'click', ...same('.b-numberinput button:has(.mdi-plus)') },
    { do: 'click', ...same('.taginput .tag:has-text("Budget") .delete') },
    { do: 'click', ...same('.switch .check') },
    { do: 'click', ...same('button:has-text("Send")') },
    { do: 'click', ...same('.dialog .button.is-primary') },
  ],
  outcome: same(`document.querySelector('output').value === 'Petra,Ines|Spring dinner|Library|2|Travel|true'`),
};
