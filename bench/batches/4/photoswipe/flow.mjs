const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'PhotoSwipe 4 to 5: look through samples',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'fill', ...same('#room'), value: 'Hall' },
    { do: 'click', ...same('#gallery img[alt=olive]') },
    { do: 'click', old: '.pswp__button--arrow--right', new: '.pswp__button--arrow--next' },
    { do: 'click', old: '.pswp__button--arrow--right', new: '.pswp__button--arrow--next' },
    { do: 'click', ...same('.pswp__button--zoom') },
    { do: 'click', ...same('.pswp__button--close') },
    { do: 'click', ...same('#gallery img[alt=plum]') },
    { do: 'click', old: '.pswp__button--arrow--left', new: '.pswp__button--arrow--prev' },
    { do: 'click', ...same('.pswp__button--close') },
    { do: 'click', ...same('#order') },
  ],
  outcome: same(`document.querySelector('output').value === 'Hall,1,2,3,4,3'`),
};
