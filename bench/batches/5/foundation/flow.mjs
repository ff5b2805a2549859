const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Foundation 5 to 6: order a box',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', old: '.alert-box .close', new: '.callout .close-button' },
    { do: 'click', ...same('a:text("Your box")') },
    { do: 'fill', ...same('[name=street]'), value: 'Mill Lane' },
    { do: 'select', ...same('[name=size]'), value: 'Family' },
    { do: 'click', ...same('label[for=eggs]') },
    { do: 'click', ...same('a:text("Leave out")') },
    { do: 'click', ...same('#leeks') },
    { do: 'click', ...same('.button:text-is("Day")') },
    { do: 'click', ...same('a:text("Thursday")') },
    { do: 'click', ...same('.button:text("Terms")') },
    { do: 'click', old: '.close-reveal-modal', new: '.reveal .close-button' },
    { do: 'click', ...same('.button:text("Order")') },
  ],
  outcome: same(`document.querySelector('output').value === 'Thursday,street,Mill Lane,size,Family,eggs,on,leeks,on'`),
};
