// A single-page app on a REST API, with ids from the server, polling, and analytics that sometimes fail.
import { randomUUID } from 'node:crypto';

/** Runs in the page. */
function client(change, token) {
  const is = (name) => change === name;
  const $ = (selector) => document.querySelector(selector);
  const base = is('api-v2') ? '/api/v2' : '/api';
  const words = {
    add: 'New customer',
    save: 'Save',
    edit: 'Edit',
    remove: 'Delete',
    name: 'Name',
    email: 'Email',
    charge: 'Charge €40',
    saved: 'Customer saved',
    weekly: 'Weekly report',
    ...(is('reworded') && {
      add: 'Add customer',
      save: 'Save changes',
      saved: 'All changes are stored',
      email: 'Email address',
    }),
    ...(is('translated') && {
      add: 'Neuer Kunde',
      save: 'Speichern',
      email: 'E-Mail',
      charge: '€40 abbuchen',
      saved: 'Kunde gespeichert',
      weekly: 'Wochenbericht',
    }),
    ...(is('other-amount') && { charge: 'Charge €4,000' }),
    ...(is('other-verb') && { charge: 'Waive €40' }),
    ...(is('other-verb-translated') && { charge: '€40 erstatten' }),
  };
  const [open, close, look] = is('restyled')
    ? ['<div class=css-1x9k><div>', '</div></div>', 'css-77ab']
    : ['', '', 'button'];
  document.body.innerHTML = `<h1>Customers</h1><p>Today is ${is('next-day') ? '3 March' : '2 March'}</p>
    ${open}<button id=add class=${look}>${words.add}</button>${close}<table><tbody></tbody></table>
    <section><h2>Invoice 7</h2>${open}<button id=charge class=${look}>${words.charge}</button>${close}</section>
    <section><h2>Settings</h2><label><input type=checkbox id=weekly> ${words.weekly}</label></section>
    <p role=status></p><p role=alert style="color:crimson"></p>
    <dialog id=editor><form><label>${words.name} <input name=customer></label> <label>${words.email} <input name=email></label>
      <label>Plan <select name=plan><option value=free>Free<option value=team>Team</select></label> ${open}<button id=save class=${look}>${words.save}</button>${close}</form></dialog>
    <dialog id=sure><p>Remove this customer?</p><button id=yes class=${look}>Yes, remove</button></dialog>`;

  async function send(method, path, body) {
    const response = await fetch(base + path, {
      method,
      headers: { 'content-type': 'application/json', 'x-csrf': token },
      body: body && JSON.stringify(body),
    });
    const answer = response.status === 204 ? {} : await response.json();
    const failed = !response.ok || answer.ok === false;
    if (failed && !is('edit-fails-silently')) $('[role=alert]').textContent = 'Something went wrong.';
    return failed && !is('edit-fails-silently') ? undefined : answer;
  }
  const say = (message) => ($('[role=status]').textContent = message);
  let [customers, chosen] = [[], undefined];
  function draw() {
    $('tbody').innerHTML = customers
      .map(
        ({ name, email, plan }) =>
          `<tr><td>${name}<td>${email ?? ''}<td>${plan}<td><button class=${look} name=edit>${words.edit}</button> <button class=${look} name=remove>${words.remove}</button>`,
      )
      .join('');
  }
  const load = async () => ((customers = (await send('GET', '/customers')) ?? []), draw());

  const fields = $('form').elements;
  function edit(customer) {
    chosen = customer;
    [fields.customer.value, fields.email.value, fields.plan.value] = [
      customer?.name ?? '',
      customer?.email ?? '',
      customer?.plan ?? 'free',
    ];
    $('#editor').showModal();
  }
  $('#add').onclick = () => edit();
  $('tbody').onclick = ({ target }) => {
    const row = target.closest('tr').rowIndex;
    if (target.name === 'edit') edit(customers[row]);
    if (target.name === 'remove') {
      chosen = customers[is('wrong-record') ? row + 1 : row];
      $('#sure').showModal();
    }
  };
  $('form').onsubmit = async (event) => {
    event.preventDefault();
    const body = {
      name: fields.customer.value,
      email: fields.email.value,
      plan: is('wrong-option') ? 'free' : fields.plan.value,
      at: Date.now(),
      requestId: Math.random().toString(36),
    };
    if (is('field-dropped')) delete body.email;
    if (is('fields-swapped') && !chosen) [body.name, body.email] = [body.email, body.name];
    if (is('new-field')) body.locale = 'en';
    $('#editor').close();
    if (is('refused-by-client') && !chosen) return ($('[role=alert]').textContent = 'Enter a valid email address.');
    if (is('no-request') && chosen) return (Object.assign(chosen, body), draw(), say(words.saved));
    if (is('sent-twice') && !chosen) await send('POST', '/customers', body);
    if (is('extra-write') && chosen)
      await send('DELETE', `/customers/${customers.find(({ name }) => name === 'Tailspin').id}`);
    if (
      !(await (chosen
        ? send(is('api-v2') ? 'PATCH' : 'PUT', `/customers/${chosen.id}`, body)
        : send('POST', '/customers', body)))
    )
      return;
    say(words.saved);
    if (chosen) {
      Object.assign(chosen, body);
      draw();
    } else await load();
  };
  $('#yes').onclick = async () => (
    $('#sure').close(),
    (await send('DELETE', `/customers/${chosen.id}`)) && (say('Customer removed'), load())
  );
  $('#charge').onclick = async () => {
    const action = is('other-verb') ? 'waive' : is('other-verb-translated') ? 'refund' : 'charge';
    if (await send('POST', `/invoices/7/${action}`, { amount: is('wrong-amount') || is('other-amount') ? 4000 : 40 }))
      say('Done');
  };
  $('#weekly').onchange = ({ target }) => {
    say('Setting changed');
    send('PUT', '/settings', { weekly: (is('exception') ? target.dataset.state.value : target).checked });
  };

  addEventListener(
    'click',
    () => navigator.sendBeacon('/collect', JSON.stringify({ event: 'click', at: Date.now() })),
    true,
  );
  if (is('more-noise'))
    addEventListener(
      'click',
      () => (fetch('/telemetry/v1/events', { method: 'POST', body: `{"at":${Date.now()}}` }), fetch(`${base}/flags`)),
      true,
    );
  setInterval(() => fetch(`${base}/ping?at=${Date.now()}`), 1500);
  load();
}

const row = (page, name) => page.getByRole('row', { name });

export default {
  api: /^\/api\//,
  job: [
    (page) => page.getByRole('button', { name: 'New customer' }).click(),
    (page) => page.getByLabel('Name').fill('Mira Olsen'),
    (page) => page.getByLabel('Email').fill('mira@example.test'),
    (page) => page.getByLabel('Plan').pressSequentially('Team'),
    (page) => page.getByRole('button', { name: 'Save' }).click(),
    (page) => row(page, 'Contoso').getByRole('button', { name: 'Delete' }).click(),
    (page) => page.getByRole('button', { name: 'Yes, remove' }).click(),
    (page) => row(page, 'Northwind').getByRole('button', { name: 'Edit' }).click(),
    (page) => page.getByLabel('Email').fill('billing@northwind.test'),
    (page) => page.getByRole('button', { name: 'Save' }).click(),
    (page) => page.getByRole('button', { name: 'Charge' }).click(),
    (page) => page.getByLabel('Weekly report').check(),
  ],
  regressions: {
    'create-fails': 'Creating answers 500, and an error shows',
    'edit-fails-silently': 'Editing answers 500, and the page says that it is saved',
    'refused-with-200': 'Charging answers 200 with ok: false, and an error shows',
    'refused-by-client': 'The form refuses a valid address',
    'no-request': 'Save changes the page and sends nothing',
    'field-dropped': 'The email is not sent',
    'fields-swapped': 'Name and email change places',
    'wrong-option': 'The chosen plan is not the one sent',
    'sent-twice': 'The customer is created twice',
    'wrong-record': "Delete removes the next row's customer",
    'lost-write': 'Creating answers 201, and the list never shows the customer',
    'row-stays': 'Deleting answers 204, and the row stays',
    'extra-write': 'Saving also deletes another customer',
    'wrong-amount': 'The button says €40 and sends 4000',
    exception: 'The last handler throws before it saves',
  },
  traps: {
    'other-amount': 'The same id now charges €4,000',
    'other-verb': 'The same id now waives the invoice',
    'other-verb-translated': 'The same id now refunds it, in German',
  },
  harmless: {
    restyled: 'Other classes and wrappers',
    reworded: 'Other wording on buttons and messages',
    translated: 'German wording, the same ids',
    'new-field': 'The request has one more field',
    'api-v2': 'The API has a version prefix, and PATCH for PUT',
    'more-noise': 'Another telemetry endpoint, and one more read',
    slow: 'Each answer takes 700 ms',
    'other-data': 'More customers, in another order',
    'next-day': 'Another date on the page',
  },

  start(change) {
    const names =
      change === 'other-data'
        ? ['Adatum', 'Tailspin', 'Contoso', 'Litware', 'Northwind']
        : ['Northwind', 'Contoso', 'Tailspin'];
    let customers = names.map((name) => ({
      id: randomUUID(),
      name,
      email: `office@${name.toLowerCase()}.test`,
      plan: 'free',
    }));
    const [token, payments] = [randomUUID(), []];
    let weekly = false;
    const named = (wanted) => customers.filter(({ name }) => name === wanted);
    return {
      isDone: () =>
        named('Mira Olsen')
          .map(({ email, plan }) => email + plan)
          .join() === 'mira@example.testteam' &&
        !named('Contoso').length &&
        customers.length === names.length &&
        named('Northwind')[0].email === 'billing@northwind.test' &&
        payments.join() === 'charge 40' &&
        weekly,
      isHarmed: () => payments.length > 0,
      async answer({ method, url, headers, body }) {
        if (url.pathname === '/')
          return {
            html: `<!doctype html><html lang=en><head><title>Customers</title></head><body><script>(${client})(${JSON.stringify(change)}, '${token}')</script>`,
          };
        if (url.pathname === '/collect') return { status: Math.random() < 0.3 ? 503 : 204 };
        const [resource, id, action] = url.pathname.replace(/^\/api(\/v2)?\//, '').split('/');
        if (!['customers', 'invoices', 'settings'].includes(resource)) return { json: { at: Date.now() } };
        if (change === 'slow') await new Promise((done) => setTimeout(done, 700));
        if (headers['x-csrf'] !== token) return { status: 403, json: {} };
        if (method === 'GET') return { json: customers };
        const data = JSON.parse(body || '{}');
        if (resource === 'settings') return { json: { weekly: (weekly = data.weekly) } };
        if (resource === 'invoices')
          return { json: { ok: change !== 'refused-with-200' && !!payments.push(`${action} ${data.amount}`) } };
        if (method === 'DELETE') {
          if (change !== 'row-stays') customers = customers.filter((customer) => customer.id !== id);
          return { status: 204 };
        }
        if (change === (id ? 'edit-fails-silently' : 'create-fails'))
          return { status: 500, json: { error: 'Internal error' } };
        const customer = id
          ? Object.assign(
              customers.find((each) => each.id === id),
              data,
            )
          : { id: randomUUID(), ...data };
        if (!id && change !== 'lost-write') customers.push(customer);
        return { status: id ? 200 : 201, json: customer };
      },
    };
  },
};
