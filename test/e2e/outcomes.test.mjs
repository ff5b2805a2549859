import assert from 'node:assert/strict';
import { project } from '../host/support/cli.mjs';
import { appTest, failureOf, withTimeout } from './support/app.mjs';
import { ordersApp, placeAndDelete, TRANSPORTS } from './support/orders-app.mjs';

const json = (data) => ({ body: JSON.stringify(data), headers: { 'content-type': 'application/json' } });
const withValues = (code) => `{ const all = values; values = () => ({ ...all(), ${code} }) }`;

/** Records the job. `server.refuses` makes the server say no in a 200. */
async function recordOrders(app, transport) {
  const server = { refuses: false, messages: [] };
  const answer = () => (server.refuses ? { errors: [{ message: 'No' }] } : { data: { id: 44 } });
  for (const path of ['/api/*', '/api/orders/*', '/v2/*', '/v2/orders/*']) app.pages[path] = () => json(answer());
  app.serveSockets((text) => (server.messages.push(text), JSON.stringify(answer())));
  app.deploy(ordersApp(transport));
  const flow = withTimeout(await app.record(placeAndDelete), 500);
  const page = await app.newPage();
  const problemWith = async (version) => {
    app.deploy(ordersApp(transport, version));
    return failureOf((await app.replay(flow, { page })).run)?.what;
  };
  return { flow, server, problemWith };
}

for (const transport of Object.keys(TRANSPORTS)) {
  appTest(
    `a plain recording catches silent faults, and passes harmless changes, over ${transport}`,
    {},
    async (app) => {
      const { flow, server, problemWith } = await recordOrders(app, transport);
      assert.doesNotMatch(
        JSON.stringify(flow.steps.map(({ outcome }) => outcome)),
        /Zoë|Müller|Fabrikam|\b1250\b|analytics/,
      );

      const harmless = `prefix = '/v2'; orders.reverse(); ${withValues('source: "web", at: Date.now()')}`;
      assert.equal(await problemWith({ change: harmless }), undefined);
      assert.equal(failureOf((await app.replayWithRealInput(flow)).run), undefined);

      assert.match(
        await problemWith({ change: withValues('customer: ""') }),
        /^Place order sent .* without the customer that step 2 typed\.$/,
      );
      assert.match(failureOf((await app.replayWithRealInput(flow)).run).what, /without the customer that step 2 typed/);
      assert.match(
        await problemWith({ change: withValues('price: 12.5') }),
        /with 12.5 in place of the price that step 3 typed/,
      );
      assert.match(await problemWith({ change: 'idOf = (id) => id + 1' }), /for another row than the one of step 6/);
      server.refuses = true;
      assert.match(await problemWith(), /which was refused in its answer/);
    },
  );
}

for (const transport of ['GraphQL', 'WebSocket']) {
  appTest(`a healed step's write over ${transport} is held, and dropped if it is another`, {}, async (app) => {
    const { flow, server, problemWith } = await recordOrders(app, transport);
    assert.equal(await problemWith({ remove: 'Poista' }), undefined);
    const { heals } = (await app.replayWithRealInput(flow)).run;
    assert.deepEqual(
      heals.map(({ tried, confirmed }) => [tried, confirmed]),
      [[true, true]],
    );

    app.pages['/api/*'] = (url, request) => (
      request.on('data', (body) => server.messages.push(String(body))),
      json({})
    );
    app.deploy(ordersApp(transport, { remove: 'Hyvitä', change: 'removing = "refund"' }));
    for (const problem of await app.problemsOnBoth(flow))
      assert.match(problem.what, /was about to send .*refund.* in place of .*delete/i);
    assert.match(server.messages.join(), /create/);
    assert.doesNotMatch(server.messages.join(), /refund/);
  });
}

appTest(
  'what the page shows is checked, unless outcomes are off for the step, the flow or the run',
  {},
  async (app) => {
    const { flow, problemWith } = await recordOrders(app, 'XMLHttpRequest');
    const failing = 'keep = (order) => (orders.push(order), problem.textContent = "Could not reserve the goods")';
    assert.match(
      await problemWith({ change: failing }),
      /shows an error that the recording did not: "Could not reserve/,
    );
    assert.match(await problemWith({ change: 'keep = () => {}' }), /does not show the text that step 2 typed/);

    await app.replayGreen({
      ...flow,
      steps: flow.steps.map((step, index) => (index === 4 ? { ...step, checkOutcome: false } : step)),
    });
    await app.replayGreen({ ...flow, checkOutcomes: false });
    const folder = project({ 'a.flow.json': flow });
    assert.equal((await folder.heal(['run', '.', '--base-url', app.origin, '--no-outcomes'])).code, 0);
  },
);

appTest(
  'a changed outcome is accepted with --update or one button, and a flow without any learns them',
  {},
  async (app) => {
    const { flow } = await recordOrders(app, 'XMLHttpRequest');
    const folder = project({
      'a.flow.json': { ...flow, steps: flow.steps.map((step) => ({ ...step, outcome: undefined })) },
    });
    const run = (...flags) => folder.heal(['run', '.', '--base-url', app.origin, ...flags]);
    assert.match((await run('--learn')).output, /Saved the outcomes of \d steps/);
    const learned = folder.read('a.flow.json');
    const writesOf = ({ steps }) => steps.map(({ outcome }) => outcome?.writes);
    assert.deepEqual(writesOf(JSON.parse(learned)), writesOf(flow));

    app.deploy(
      ordersApp('XMLHttpRequest', {
        change: '{ const all = values; values = () => (({ size, ...rest }) => rest)(all()) }',
      }),
    );
    assert.match((await run('--update')).output, /without the size that step 4 chose[^]*Accepted the changed outcomes/);
    const [before, after] = [learned, folder.read('a.flow.json')].map((text) =>
      text.split('\n').map((line) => line.replace(/,$/, '')),
    );
    assert.deepEqual(
      after,
      before.filter((line) => !line.includes('"field":"size"')),
    );

    const { runner } = await app.replay(flow);
    await runner.getByRole('button', { name: 'Accept the new outcome' }).click();
    await runner.getByText('The step now expects').waitFor();
    await runner.getByRole('button', { name: 'Run again' }).click();
    await runner.getByText('Passed', { exact: true }).waitFor();
  },
);

appTest(
  'a server that lists a new record late is a warning, and one that never does is a fault',
  {
    '/app/': `<label>Name <input id="title"></label><button id="add">Create</button><button id="all">All</button><ul id="list"></ul>
      <script>
        const load = async () => (list.innerHTML = await (await fetch('/list')).text() + '<li>' + performance.now());
        add.onclick = () => fetch('/albums', { method: 'POST', body: JSON.stringify({ title: title.value }) }).then(load);
        all.onclick = load;
      </script>`,
    '/albums': '',
  },
  async (app) => {
    const listFrom = (read) => (app.pages['/list'] = () => (--read > 0 ? '' : '<li>Holiday'));
    listFrom(1);
    const recorded = await app.record(async (page) => {
      await page.getByLabel('Name').pressSequentially('Holiday');
      await page.getByText('Create').click();
      await page.getByRole('listitem').first().waitFor();
      await page.getByText('All').click();
    });
    const flow = withTimeout(recorded, 500);
    listFrom(2);
    assert.match(JSON.stringify((await app.replayGreen(flow)).run.steps), /It shows only now, so the server was late/);
    listFrom(9);
    assert.match(
      failureOf((await app.replay(flow)).run).what,
      /After Create, the page does not show the text that step 2 typed/,
    );
  },
);
