/* global ReactDOM, ui */
const h = React.createElement;
const values = {};
const keyed = (...texts) => texts.map((text) => ({ key: text, text }));
const keep = (name, value) => void (values[name] = value?.key ?? value);
// Version 5 has onChanged(value); version 8 has onChange(event, value).
const changes = (name) =>
  window.Fabric ? { onChanged: (value) => keep(name, value) } : { onChange: (_, value) => keep(name, value) };

class Leave extends React.Component {
  state = { sent: '' };
  render() {
    return h(
      ui.Fabric,
      null,
      h(ui.TextField, { label: 'Reason', ...changes('reason') }),
      h(ui.Dropdown, { label: 'Kind', options: keyed('Paid', 'Unpaid'), ...changes('kind') }),
      h(ui.DatePicker, {
        label: 'First day',
        isMonthPickerVisible: false,
        today: new Date(2024, 4, 15),
        initialPickerDate: new Date(2024, 4, 15),
        onSelectDate: (day) => keep('day', `${day.getMonth()}-${day.getDate()}`),
      }),
      h(ui.SpinButton, { label: 'Days', defaultValue: '1', onIncrement: (days) => (values.days = `${+days + 1}`) }),
      h(ui.Toggle, { label: 'Reachable', ...changes('reachable') }),
      h(ui.ChoiceGroup, {
        label: 'Starts',
        options: keyed('Morning', 'Afternoon'),
        onChange: (_, one) => keep('starts', one),
      }),
      h(ui.Checkbox, { label: 'Tell my team', onChange: (_, on) => keep('tell', on) }),
      h(ui.PrimaryButton, { text: 'Request', onClick: () => this.setState({ sent: Object.values(values).join() }) }),
      h('output', null, this.state.sent),
    );
  }
}
ReactDOM.render(h(Leave), document.querySelector('#app'));
