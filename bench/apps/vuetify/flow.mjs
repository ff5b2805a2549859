const same = (selector) => ({ old: selector, new: selector });
const tick = (name) => ({
  old: `tr:has-text("${name}") .v-simple-checkbox`,
  new: `tr:has-text("${name}") .v-selection-control`,
});

export default {
  name: 'Vuetify (Vue 2 to 3): select table rows, then fill in a dialog',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', ...same('th:has-text("Minutes")') },
    { do: 'click', old: '.v-data-footer__icons-after button', new: '.v-pagination__next button' },
    { do: 'click', ...tick('Gnocchi') },
    { do: 'fill', ...same('.v-text-field:has-text("Search") input'), value: 'soup' },
    { do: 'click', ...tick('Leek soup') },
    { do: 'click', ...same('button:has-text("Plan meals")') },
    { do: 'click', old: '.v-dialog .v-select .v-input__slot', new: '.v-dialog .v-select .v-field' },
    { do: 'click', ...same('.v-list-item:has-text("Friday")') },
    { do: 'fill', ...same('.v-dialog textarea'), value: 'For four' },
    { do: 'click', ...same('.v-dialog label:has-text("Remind me")') },
    { do: 'click', ...same('.v-dialog button:has-text("Save")') },
  ],
  outcome: same(`document.querySelector('output').value === 'Gnocchi,Leek soup,Friday,For four,true'`),
};
