/* global ReactBootstrap, ui */
const h = React.createElement;
function App() {
  const { Alert, Button, Modal, Pagination, Tab } = ReactBootstrap;
  const [state, setState] = React.useState({ notice: true, page: 1, tracks: false, format: 'html' });
  const set = (change) => setState((before) => ({ ...before, ...change }));
  const typed = (name) => ({ onChange: ({ target }) => set({ [name]: target.value }) });
  const { notice, page, subject, audience, tracks, format, hour } = state;
  const go = (to) => ({ onClick: () => set({ page: to }) });
  const schedule = () => set({ asking: false, sent: [notice, page, subject, audience, tracks, format, hour].join() });
  return h(
    'div',
    null,
    notice &&
      h(
        Alert,
        ui.dismissible(() => set({ notice: false })),
        'Your quota renews on Monday.',
      ),
    ui.Tabs([
      h(
        Tab,
        { eventKey: 'Inbox', title: 'Inbox' },
        h('p', null, `Page ${page} of replies`),
        h(
          Pagination,
          null,
          h(Pagination.Prev, go(page - 1)),
          ...[1, 2, 3].map((to) => h(Pagination.Item, { ...go(to), active: to === page }, to)),
          h(Pagination.Next, go(page + 1)),
          h(Pagination.Last, go(3)),
        ),
      ),
      h(
        Tab,
        { eventKey: 'Compose', title: 'Compose' },
        ui.Field('Subject', typed('subject')),
        ui.Field(
          'Audience',
          typed('audience'),
          ...['Everyone', 'Members', 'Staff'].map((key) => h('option', { key }, key)),
        ),
        ui.Check('Track opens', { onChange: ({ target }) => set({ tracks: target.checked }) }),
        ui.Section(
          'Format',
          ui.Radio('Rich text', { name: 'format', value: 'html', defaultChecked: true, ...typed('format') }),
          ui.Radio('Plain text', { name: 'format', value: 'plain', ...typed('format') }),
        ),
        ui.Split('Send', [
          ['Send a test', () => set({ sent: 'test' })],
          ['Send later', () => set({ asking: true })],
        ]),
      ),
    ]),
    h(
      Modal,
      { show: !!state.asking, onHide: () => set({ asking: false }) },
      h(Modal.Header, { closeButton: true }, h(Modal.Title, null, 'Send later')),
      h(Modal.Body, null, ui.Field('Hour', typed('hour'))),
      h(Modal.Footer, null, h(Button, { onClick: schedule }, 'Schedule')),
    ),
    h('output', null, state.sent),
  );
}
