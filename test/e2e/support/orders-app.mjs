// One small app over several kinds of API, with changes that a test can deploy.

/** Each gives `send(operation, values)`, which resolves to whether the server accepted it. */
export const TRANSPORTS = {
  GraphQL: `async (operation, input) => {
    await post('/graphql', JSON.stringify({ query: 'query Stock { stock { id } }' }));
    const query = 'mutation Do($input: Input!) { ' + operation + 'Order(input: $input) { id } }';
    return !(await post('/graphql', JSON.stringify({ query, variables: { input } }))).errors;
  }`,
  'server actions': `async (operation, values) => {
    const body = new FormData();
    for (const [name, value] of Object.entries({ ...values, nonce: Math.random() })) body.append('1_' + name, value);
    return !(await post('/actions?/' + operation, body)).errors;
  }`,
  XMLHttpRequest: `(operation, values) => new Promise((resolve) => {
    const request = new XMLHttpRequest();
    request.open('POST', prefix + '/orders/' + operation);
    request.onload = () => resolve(!JSON.parse(request.response).errors);
    request.send(new URLSearchParams(values));
  })`,
  WebSocket: `(() => {
    const socket = new WebSocket('ws://' + location.host + '/live');
    const opened = new Promise((resolve) => (socket.onopen = resolve));
    return async (operation, data) => {
      await opened;
      socket.send(JSON.stringify({ type: 'order:' + operation, ref: Math.random(), data }));
      return new Promise((resolve) => (socket.onmessage = ({ data }) => resolve(!JSON.parse(data).errors)));
    };
  })()`,
};

export const ordersApp = (transport, { change = '', add = 'Place order', remove = 'Delete' } = {}) => `
  <h1>Orders</h1>
  <label>Customer <input id="customer"></label>
  <label>Price <input id="price"></label>
  <label>Size <select id="size"><option value="s">Small<option value="l">Large</select></label>
  <button id="add">${add}</button>
  <p role="alert" class="error" id="problem"></p>
  <table><tbody id="rows"></tbody></table>
  <script>
    let prefix = '/api';
    const post = (path, body) => fetch(prefix + path, { method: 'POST', body }).then((answer) => answer.json());
    let send = ${TRANSPORTS[transport]};
    let orders = [{ id: 41, customer: 'Contoso' }, { id: 42, customer: 'Fabrikam' }, { id: 43, customer: 'Tailspin' }];
    let values = () => ({ customer: customer.value, price: Math.round(price.value * 100), size: size.value });
    let idOf = (id) => id;
    let keep = (order) => orders.push(order);
    let removing = 'delete';
    const draw = () => (rows.innerHTML = orders.map(({ id, customer }) =>
      '<tr data-id="' + id + '"><td>' + customer + '<td>Open<td><button onclick="drop(' + id + ')">${remove}</button>').join(''));
    async function drop(id) {
      if (await send(removing, { id: idOf(id) })) orders = orders.filter((order) => order.id !== id);
      draw();
    }
    add.onclick = async () => {
      post('/analytics', JSON.stringify({ event: 'click', at: Date.now() }));
      if (await send('create', values())) keep({ id: 44, customer: customer.value });
      draw();
    };
    ${change};
    draw();
  </script>`;

export async function placeAndDelete(page) {
  await page.getByLabel('Customer').pressSequentially('Zoë Müller');
  await page.getByLabel('Price').pressSequentially('12.50');
  await page.getByLabel('Size').pressSequentially('L');
  await page.locator('#add').click();
  await page.getByRole('cell', { name: 'Zoë Müller' }).waitFor();
  await page.getByRole('row', { name: 'Fabrikam' }).getByRole('button').click();
  await page.getByText('Fabrikam').waitFor({ state: 'detached' });
}
