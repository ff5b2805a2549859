const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'TDesign for Vue 2 to Vue 3: launch a server',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'fill', ...same('.t-form__item:has-text("Server name") input'), value: 'build-one' },
    { do: 'click', ...same('.t-form__item:has-text("Region") input') },
    { do: 'click', ...same('.t-select-option:has-text("Frankfurt")') },
    { do: 'click', ...same('.t-input-number__increase') },
    { do: 'click', ...same('.t-switch') },
    { do: 'click', ...same('.t-tree__item:has-text("Platform") .t-tree__icon') },
    { do: 'click', ...same('.t-tree__item:has-text("Storage") .t-checkbox') },
    { do: 'click', ...same('.t-date-picker input') },
    { do: 'click', ...same('.t-pagination-mini__next, .t-jumper__next') },
    { do: 'click', ...same('.t-date-picker__cell-inner:text-is("19")') },
    { do: 'click', ...same('button:has-text("Launch")') },
    { do: 'click', ...same('.t-dialog__confirm') },
  ],
  outcome: same(`document.querySelector('output').value === 'build-one,Frankfurt,3,true,Storage,2024-06-19'`),
};
