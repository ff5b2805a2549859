const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'UIkit 2 to 3: add a plant to a bed',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', ...same('.uk-navbar-toggle') },
    { do: 'click', ...same('a:text("Allotment")') },
    { do: 'click', ...same('.uk-tab > li > a:text("Beds")') },
    { do: 'click', ...same('.uk-accordion-title:text("Berries")') },
    { do: 'click', ...same('a[href="#plant"] >> nth=1') },
    { do: 'fill', ...same('#plant [type=text]'), value: 'Redcurrant' },
    { do: 'click', ...same('button:has-text("Watering")') },
    { do: 'click', ...same('a:text("Weekly")') },
    { do: 'click', ...same('[type=checkbox]') },
    { do: 'click', ...same('.uk-button-primary') },
    { do: 'click', old: '#plant .uk-close', new: '#plant .uk-close' },
  ],
  outcome: same(`document.querySelector('output').value === 'Allotment,Weekly,Redcurrant,true'`),
};
