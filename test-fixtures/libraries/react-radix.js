import * as Checkbox from '@radix-ui/react-checkbox';
import * as Dialog from '@radix-ui/react-dialog';
import * as Menu from '@radix-ui/react-dropdown-menu';
import * as Select from '@radix-ui/react-select';
import * as Slider from '@radix-ui/react-slider';
import { createElement as h, useState } from 'react';
import { createRoot } from 'react-dom/client';

const floating = { background: 'white', border: '1px solid', padding: 8 };

function App() {
  const [state, setState] = useState({ name: '', volume: '10', size: 'S', zoom: 0 });
  const set = (key) => (value) => setState((before) => ({ ...before, [key]: value }));
  const bound = (key, label) => ({
    'aria-label': label,
    value: state[key],
    onChange: ({ target }) => set(key)(target.value),
  });
  const item = (label) => h(Menu.Item, { key: label, onSelect: () => set('action')(label) }, label);
  const option = (value) => h(Select.Item, { key: value, value }, h(Select.ItemText, null, value));

  return h('main', null,
    h('input', bound('name', 'Name')),
    h('input', { ...bound('volume', 'Volume'), type: 'range' }),
    h('select', bound('size', 'Size'), h('option', null, 'S'), h('option', null, 'M')),
    h(Menu.Root, null,
      h(Menu.Trigger, null, 'Options'),
      h(Menu.Portal, null,
        h(Menu.Content, { style: floating },
          item('Edit'),
          h(Menu.Sub, null,
            h(Menu.SubTrigger, null, 'Share'),
            h(Menu.Portal, null, h(Menu.SubContent, { style: floating }, ['By mail', 'By link'].map(item))))))),
    h(Select.Root, { onValueChange: set('fruit') },
      h(Select.Trigger, { 'aria-label': 'Fruit' }, h(Select.Value, { placeholder: 'Choose' })),
      h(Select.Portal, null, h(Select.Content, { style: floating }, h(Select.Viewport, null, ['Apple', 'Orange'].map(option))))),
    h(Slider.Root, { step: 10, onValueChange: ([zoom]) => set('zoom')(zoom), style: { position: 'relative', display: 'flex', width: 300, height: 20, margin: 20 } },
      h(Slider.Track, { style: { flex: 1, background: 'silver' } }),
      h(Slider.Thumb, { 'aria-label': 'Zoom', style: { display: 'block', width: 20, height: 20, background: 'black' } })),
    h(Dialog.Root, null,
      h(Dialog.Trigger, null, 'Review'),
      h(Dialog.Portal, null,
        h(Dialog.Overlay, { style: { position: 'fixed', inset: 0 } }),
        h(Dialog.Content, { style: { ...floating, position: 'fixed', top: 200 }, 'aria-describedby': undefined },
          h(Dialog.Title, null, 'Your order'),
          h('label', null, h(Checkbox.Root, { onCheckedChange: set('agreed'), style: { width: 20, height: 20 } }), 'Agree'),
          h(Dialog.Close, { onClick: () => window.log(JSON.stringify(state)) }, 'Send'))))); // prettier-ignore
}

createRoot(document.querySelector('#root')).render(h(App));
