const h = React.createElement;
const { Button, DatePicker, Form, Input, Modal, Popconfirm, Select, Switch, Table, Tabs } = antd;
const openProp = antd.version.startsWith('3') ? 'visible' : 'open';
const people = ['Ada', 'Alan', 'Barbara', 'Dennis', 'Edsger', 'Grace', 'Ken'].map((name) => ({
  name,
  role: 'Viewer',
  start: '2023-01-09',
}));

function Members({ date }) {
  const [members, setMembers] = React.useState(people);
  const [draft, setDraft] = React.useState(null);
  const edit = (change) => setDraft({ ...draft, ...change });
  const save = () => (setMembers([...members, draft]), setDraft(null));
  const remove = (member) => setMembers(members.filter((other) => other !== member));
  const columns = [
    { title: 'Name', dataIndex: 'name' },
    { title: 'Role', dataIndex: 'role' },
    { title: 'Start', dataIndex: 'start' },
    {
      title: 'Actions',
      key: 'actions',
      render: (_, member) =>
        h(
          Popconfirm,
          { title: 'Are you sure?', onConfirm: () => remove(member) },
          h(Button, { type: 'link' }, 'Remove'),
        ),
    },
  ];
  return h(
    'main',
    { style: { padding: 24, width: 900 } },
    h(
      Tabs,
      null,
      h(Tabs.TabPane, { tab: 'Overview', key: 'overview' }, `${members.length} members`),
      h(
        Tabs.TabPane,
        { tab: 'Members', key: 'members' },
        h(Button, { type: 'primary', onClick: () => setDraft({}) }, 'Add member'),
        h(Table, { rowKey: 'name', columns, dataSource: members, pagination: { pageSize: 5 } }),
      ),
    ),
    h(
      Modal,
      { title: 'New member', [openProp]: !!draft, onOk: save, onCancel: () => setDraft(null) },
      h(
        Form,
        { layout: 'vertical' },
        h(Form.Item, { label: 'Name' }, h(Input, { onChange: (event) => edit({ name: event.target.value }) })),
        h(
          Form.Item,
          { label: 'Role' },
          h(
            Select,
            { placeholder: 'Choose a role', onChange: (role) => edit({ role }) },
            ['Viewer', 'Editor', 'Admin'].map((role) => h(Select.Option, { key: role, value: role }, role)),
          ),
        ),
        h(
          Form.Item,
          { label: 'Start' },
          h(DatePicker, { defaultPickerValue: date('2024-05-15'), onChange: (_, start) => edit({ start }) }),
        ),
        h(Form.Item, { label: 'Send invite' }, h(Switch, { onChange: (invite) => edit({ invite }) })),
      ),
    ),
    h('output', null, JSON.stringify(members.slice(5))),
  );
}
