const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'iView 2 to View UI Plus (Vue 2 to 3): plan a delivery route',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'fill', ...same('.ivu-form-item:has-text("Route") input'), value: 'Coast road' },
    { do: 'click', ...same('.ivu-select-selection') },
    { do: 'click', ...same('.ivu-select-item:has-text("Harbour")') },
    { do: 'click', ...same('.ivu-date-picker input') },
    { do: 'click', ...same('.ivu-date-picker-prev-btn-arrow') },
    { do: 'click', ...same('.ivu-date-picker-cells-cell:has-text("17")') },
    { do: 'click', ...same('.ivu-radio-wrapper:has-text("Lorry")') },
    { do: 'click', ...same('.ivu-switch') },
    { do: 'click', ...same('.ivu-transfer-list-content-item:has-text("Bakery")') },
    { do: 'click', ...same('.ivu-transfer-operation button >> nth=1') },
    { do: 'click', ...same('button:has-text("Plan route")') },
  ],
  outcome: same(`document.querySelector('output').value === 'Coast road,Harbour,2024-04-17,Lorry,true,Bakery'`),
};
