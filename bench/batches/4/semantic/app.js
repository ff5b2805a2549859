/* global ReactDOM, semanticUIReact */
const h = React.createElement;
const { Button, Confirm, Form, Label, Menu, Message, Rating } = semanticUIReact;
function App() {
  const [state, setState] = React.useState({ notice: true, view: 'Read', tags: ['cheap', 'noisy'] });
  const set = (change) => setState((before) => ({ ...before, ...change }));
  const keep =
    (name, from = 'value') =>
    (event, data) =>
      set({ [name]: data[from] });
  const { notice, view, title, cuisine, stars, meal, anonymous, tags, text } = state;
  const send = () => set({ asking: false, sent: [notice, title, cuisine, stars, meal, anonymous, tags, text].join() });
  const options = ['Greek', 'Thai', 'Tapas'].map((value) => ({ key: value, text: value, value }));
  return h(
    'div',
    null,
    notice && h(Message, { onDismiss: () => set({ notice: false }), content: 'Reviews are public.' }),
    h(
      Menu,
      { tabular: true },
      ...['Read', 'Write'].map((name) => h(Menu.Item, { name, active: view === name, onClick: keep('view', 'name') })),
    ),
    view === 'Write' &&
      h(
        Form,
        null,
        h(Form.Input, { label: 'Title', onChange: keep('title') }),
        h(Form.Select, { label: 'Cuisine', placeholder: 'Choose', options, onChange: keep('cuisine') }),
        h(Form.Field, null, h(Rating, { icon: 'star', maxRating: 5, onRate: keep('stars', 'rating') })),
        h(
          Form.Group,
          { inline: true },
          ...['Lunch', 'Dinner'].map((value) =>
            h(Form.Radio, { label: value, value, checked: meal === value, onChange: keep('meal') }),
          ),
        ),
        h(Form.Checkbox, { toggle: true, label: 'Anonymous', onChange: keep('anonymous', 'checked') }),
        h(
          Form.Field,
          null,
          ...tags.map((tag) =>
            h(Label, { key: tag, content: tag, onRemove: () => set({ tags: tags.filter((other) => other !== tag) }) }),
          ),
        ),
        h(Form.TextArea, { label: 'Review', onChange: keep('text') }),
        h(Button, { type: 'button', icon: 'trash', onClick: () => set({ view: 'Read' }) }),
        h(Button, { type: 'button', icon: 'send', onClick: () => set({ asking: true }) }),
      ),
    h(Confirm, { open: !!state.asking, onConfirm: send, onCancel: () => set({ asking: false }) }),
    h('output', null, state.sent),
  );
}
ReactDOM.render(h(App), document.querySelector('#app'));
