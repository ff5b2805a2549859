const h = React.createElement;
const M = MaterialUI;

function Checkout() {
  const [order, setOrder] = React.useState({ name: '', country: '', speed: 'Standard', gift: false, page: 0 });
  const [tab, setTab] = React.useState(0);
  const [stage, setStage] = React.useState('editing');
  const edit = (change) => setOrder({ ...order, ...change });
  const bind = (key) => ({
    value: order[key],
    onChange: (event) => edit({ [key]: event.target.value }),
    fullWidth: true,
    margin: 'normal',
  });
  const shops = ['Airport', 'Centre', 'Docks', 'Harbour', 'Old town', 'Station'].slice(
    order.page * 3,
    order.page * 3 + 3,
  );

  const address = h(
    'div',
    null,
    h(M.TextField, { label: 'Full name', ...bind('name') }),
    h(
      M.TextField,
      { label: 'Country', select: true, ...bind('country') },
      ['France', 'Germany', 'Spain'].map((country) => h(M.MenuItem, { key: country, value: country }, country)),
    ),
    h(M.FormControlLabel, {
      label: 'This is a gift',
      control: h(M.Switch, { checked: order.gift, onChange: (_, gift) => edit({ gift }) }),
    }),
  );
  const delivery = h(
    'div',
    null,
    h(
      M.RadioGroup,
      { value: order.speed, onChange: (_, speed) => edit({ speed }) },
      ['Standard', 'Express'].map((speed) =>
        h(M.FormControlLabel, { key: speed, value: speed, label: speed, control: h(M.Radio) }),
      ),
    ),
    h(
      M.Table,
      null,
      h(
        M.TableBody,
        null,
        shops.map((shop) =>
          h(
            M.TableRow,
            { key: shop },
            h(M.TableCell, null, h(M.Checkbox, { checked: order.shop === shop, onChange: () => edit({ shop }) })),
            h(M.TableCell, null, shop),
          ),
        ),
      ),
    ),
    h(M.TablePagination, {
      component: 'div',
      count: 6,
      rowsPerPage: 3,
      rowsPerPageOptions: [3],
      page: order.page,
      onPageChange: (_, page) => edit({ page }),
    }),
  );

  return h(
    M.Container,
    { maxWidth: 'sm' },
    h(
      M.Tabs,
      { value: tab, onChange: (_, next) => setTab(next) },
      h(M.Tab, { label: 'Address' }),
      h(M.Tab, { label: 'Delivery' }),
    ),
    tab ? delivery : address,
    h(M.Button, { variant: 'contained', onClick: () => setStage('confirming') }, 'Place order'),
    h(
      M.Dialog,
      { open: stage === 'confirming' },
      h(M.DialogTitle, null, 'Place this order?'),
      h(
        M.DialogActions,
        null,
        h(M.Button, { onClick: () => setStage('editing') }, 'Back'),
        h(M.Button, { onClick: () => setStage('placed') }, 'Confirm'),
      ),
    ),
    h('output', null, stage === 'placed' && [order.name, order.country, order.gift, order.speed, order.shop].join()),
  );
}
