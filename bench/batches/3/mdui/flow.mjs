const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'mdui 1 to 2 (classes to web components): set an alarm',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'click', old: '[mdui-menu]', new: '[icon=more_vert]' },
    { do: 'click', old: 'a:text("Silence all")', new: 'mdui-menu-item:has-text("Silence all")' },
    { do: 'click', old: 'a:text("New alarm")', new: 'mdui-tab:has-text("New alarm")' },
    { do: 'fill', old: '[name=label]', new: '[name=label] input', value: 'Swim' },
    { do: 'click', old: 'div.mdui-select', new: 'mdui-select' },
    { do: 'click', old: '.mdui-select-menu-item:text("Birds")', new: 'mdui-menu-item:has-text("Birds")' },
    { do: 'click', old: 'label:has-text("Daily")', new: 'mdui-radio[value=daily]' },
    { do: 'click', old: '.mdui-checkbox', new: 'mdui-checkbox' },
    { do: 'click', old: '.mdui-switch', new: 'mdui-switch' },
    { do: 'click', old: '.mdui-fab', new: 'mdui-fab' },
    { do: 'click', old: '.mdui-dialog a:text("OK")', new: 'mdui-dialog mdui-button:has-text("OK")' },
  ],
  outcome: same(`document.querySelector('output').value === 'silent,Swim,Birds,daily,on,on'`),
};
