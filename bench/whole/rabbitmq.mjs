// RabbitMQ's management UI: hash routes, folding sections, forms in tables, and pages that are drawn anew every five seconds.
import { freePort } from '../whole-host.mjs';

const password = 'plum-Tree-4821';
const release = (version) => ({ version, conda: [`rabbitmq-server=${version}`] });
const section = (title) => `h2:text-is("${title}")`;
const form = (action, method = 'put') => `form[action="#/${action}"][method=${method}]`;
const api = (origin, path, options) =>
  fetch(`${origin}/api/${path}`, {
    headers: { authorization: `Basic ${btoa(`ada:${password}`)}`, 'content-type': 'application/json' },
    ...options,
  });

export default {
  releases: { old: release('3.10.8'), new: release('4.2.5') },
  path: '/',
  password,
  mainWrite: /^POST \/api\/bindings/,
  async start(server) {
    const settings = [
      'listeners.tcp = none',
      'management.tcp.ip = 127.0.0.1',
      `management.tcp.port = ${server.port}`,
      'distribution.listener.interface = 127.0.0.1',
    ];
    server.write('rabbitmq.conf', [...settings, 'default_user = ada', `default_pass = ${password}`, ''].join('\n'));
    server.write('plugins', '[rabbitmq_management].');
    const env = {
      ERL_EPMD_ADDRESS: '127.0.0.1',
      ERL_EPMD_PORT: await freePort(),
      RABBITMQ_DIST_PORT: await freePort(),
      RABBITMQ_NODENAME: 'rabbit@localhost',
      RABBITMQ_CONFIG_FILE: `${server.data}/rabbitmq.conf`,
      RABBITMQ_ENABLED_PLUGINS_FILE: `${server.data}/plugins`,
      RABBITMQ_MNESIA_BASE: `${server.data}/data`,
      RABBITMQ_LOG_BASE: `${server.data}/log`,
    };
    // Erlang would start this itself, as a daemon that outlives the server.
    server.spawn('epmd', [], env);
    server.spawn(`${server.home}/lib/rabbitmq/sbin/rabbitmq-server`, [], env);
  },
  async seed({ origin }) {
    for (const queue of ['audit', 'billing'])
      await api(origin, `queues/%2F/${queue}`, { method: 'PUT', body: '{"durable":true}' });
  },
  async job({ click, fill }) {
    await fill('[name=username]', 'ada');
    await fill('[name=password]', password);
    await click('[value=Login]');
    await click('#tabs a[href="#/queues"]');
    await click(section('Add a new queue'));
    for (const queue of ['orders', 'scratch']) {
      await fill(`${form('queues')} [name=name]`, queue);
      await click('[value="Add queue"]');
    }
    await click('a:text-is("orders")');
    await click('h2:text-matches("^Bindings")');
    await fill(`${form('bindings', 'post')} [name=source]`, 'amq.topic');
    await fill(`${form('bindings', 'post')} [name=routing_key]`, 'order.*');
    await click('[value=Bind]');
    await click(section('Publish message'));
    await fill('[name=payload]', 'Order 1042');
    await click('[value="Publish message"]');
    await click('.form-popup-info span');
    await click('#tabs a[href="#/queues"]');
    await fill('#queues-name', 'scratch');
    await click('a:text-is("scratch")');
    await click(section('Delete'));
    await click('[value="Delete Queue"]');
    await click('[value="Log out"]');
  },
  async state({ origin }) {
    const get = async (path, options) => (await api(origin, path, options)).json();
    const peek = { method: 'POST', body: JSON.stringify({ count: 9, ackmode: 'ack_requeue_true', encoding: 'auto' }) };
    const state = {};
    for (const { name } of await get('queues')) {
      const bindings = (await get(`queues/%2F/${name}/bindings`))
        .filter(({ source }) => source)
        .map(({ source, routing_key }) => `${source} ${routing_key}`);
      state[name] = [...bindings, ...(await get(`queues/%2F/${name}/get`, peek)).map(({ payload }) => payload)];
    }
    return state;
  },
  expected: (runs) => ({ audit: [], billing: [], orders: ['amq.topic order.*', ...Array(runs).fill('Order 1042')] }),
};
