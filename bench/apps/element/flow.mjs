const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Element UI to Element Plus (Vue 2 to 3): fill in a form and confirm it',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'fill', ...same('.el-form-item:has-text("Event name") input'), value: 'Summer meetup' },
    { do: 'click', old: '.el-select input', new: '.el-select__wrapper' },
    { do: 'click', ...same('.el-select-dropdown__item:has-text("Lisbon")') },
    { do: 'click', ...same('.el-date-editor input') },
    {
      do: 'click',
      old: '.el-date-picker__next-btn.el-icon-arrow-right',
      new: '.el-date-picker__next-btn .arrow-right',
    },
    { do: 'click', ...same('.el-date-table td.available:has-text("28")') },
    { do: 'click', ...same('.el-input-number__increase') },
    { do: 'click', ...same('.el-switch') },
    { do: 'click', ...same('.el-checkbox:has-text("Recording")') },
    { do: 'click', ...same('.el-form .el-button--primary') },
    { do: 'click', ...same('.el-message-box .el-button--primary') },
  ],
  outcome: same(`document.querySelector('output').value === 'Summer meetup,Lisbon,2024-06-28,11,true,Recording'`),
};
