/* global ReactDOM, rsuite */
const h = React.createElement;
const { Form, Input, SelectPicker, InputNumber, Toggle, DatePicker, RadioGroup, Radio, Button } = rsuite;
const [Group, Label] = [Form.Group ?? rsuite.FormGroup, Form.ControlLabel ?? rsuite.ControlLabel];
const values = {};
const field = (label, type, props, ...children) =>
  h(
    Group,
    null,
    h(Label, null, label),
    h(type, { ...props, onChange: (value) => (values[label] = value) }, ...children),
  );

function Vacancy() {
  const [posted, setPosted] = React.useState('');
  const text = (value) => (value instanceof Date ? `${value.getMonth()}/${value.getDate()}` : value);
  return h(
    Form,
    null,
    field('Job title', Input),
    field('City', SelectPicker, { data: ['Antwerp', 'Ghent', 'Leuven'].map((value) => ({ value, label: value })) }),
    field('Openings', InputNumber, { defaultValue: 1 }),
    field('Part time', Toggle),
    field('First day', DatePicker, { defaultValue: new Date(2024, 4, 15) }),
    field('Shift', RadioGroup, { inline: true }, ...['Day', 'Night'].map((value) => h(Radio, { value }, value))),
    h(Button, { appearance: 'primary', onClick: () => setPosted(Object.values(values).map(text).join()) }, 'Post'),
    h('output', null, posted),
  );
}
ReactDOM.render(h(Vacancy), document.querySelector('#app'));
