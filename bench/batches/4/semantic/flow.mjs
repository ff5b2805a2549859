const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Semantic UI React 0.71 to 2: review a restaurant',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', ...same('.message .close') },
    { do: 'click', ...same('.menu .item:text("Write")') },
    { do: 'fill', ...same('.field:has-text("Title") input'), value: 'Cosy' },
    { do: 'click', ...same('.selection.dropdown') },
    { do: 'click', ...same('[role=option]:has-text("Thai")') },
    { do: 'click', ...same('.rating .icon >> nth=3') },
    { do: 'click', ...same('.checkbox:has-text("Dinner")') },
    { do: 'click', ...same('.toggle') },
    { do: 'click', ...same('.label:has-text("noisy") .delete') },
    { do: 'fill', ...same('textarea'), value: 'Book early' },
    { do: 'click', ...same('button:has(.send)') },
    { do: 'click', ...same('.modal button:text("OK")') },
  ],
  outcome: same(`document.querySelector('output').value === 'false,Cosy,Thai,4,Dinner,true,cheap,Book early'`),
};
