const same = (selector) => ({ old: selector, new: selector });

export default {
  name: 'Froala 2 to 4: write a post',
  old: '/app/',
  new: '/app/',
  steps: [
    { do: 'fill', ...same('#topic'), value: 'Bees' },
    { do: 'fill', ...same('.fr-element'), value: 'Swarm season' },
    { do: 'click', ...same('[data-cmd=selectAll]') },
    { do: 'click', ...same('[data-cmd=italic]') },
    { do: 'click', ...same('[data-cmd=underline]') },
    { do: 'click', ...same('[data-cmd=undo]') },
    { do: 'click', ...same('button[data-cmd=paragraphFormat]') },
    { do: 'click', ...same('[data-param1=H2]') },
    { do: 'click', ...same('button[data-cmd=align]') },
    { do: 'click', old: '[data-param1=center]', new: '[title="Align Center"]' },
    { do: 'click', ...same('[data-cmd=quote] >> nth=0') },
    { do: 'click', ...same('[data-param1=increase]') },
    { do: 'click', ...same('#publish') },
  ],
  outcome: same(`document.querySelector('output').value === 'Bees,Swarm season,true,false,center'`),
};
