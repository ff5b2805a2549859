// A status is true for what is on show.
import assert from 'node:assert/strict';
import { until } from '../support/until.mjs';
import { noteFlow, noteSteps, runnerTest, site, step } from './support/runner-page.mjs';

const quick = (flow) => ({ ...flow, steps: flow.steps.map((one) => ({ ...one, timeout: 400 })) });
const rowsOfRuns = (runner) => runner.page.locator('tbody tr');

async function withTwoEnvironments(runner, flow = noteFlow()) {
  await runner.open(quick(flow));
  await runner.addEnvironment('prod', { 'Base URL': '/prod/' });
  await runner.addEnvironment('staging', { 'Base URL': '/staging/' });
}

async function runAllOn(runner, environment) {
  await runner.useEnvironment(environment);
  await runner.link('Dashboard').click();
  await runner.run('Run all');
}

runnerTest(
  'each environment has its own verdict, figures and runs, and "Run again" goes back to it',
  async (runner) => {
    site.app.under = { prod: { gone: true } };
    await withTwoEnvironments(runner);
    await runAllOn(runner, 'prod');
    await runAllOn(runner, 'staging');
    await runner.link('Dashboard').click();
    await runner.sees('Everything is green');
    await runner.sees('100%');
    await runner.useEnvironment('prod');
    await runner.sees('1 flow is failing');
    await runner.sees(/^0%/);
    await runner.link('Flows').click();
    await runner.page.getByRole('row', { name: /Save a note.*Failed/ }).waitFor();

    await runner.link('Settings').click();
    await runner.press('Edit prod');
    await runner.field('Name').fill('live');
    await runner.press('Save');
    await runner.button('Edit live').waitFor();
    await runner.useEnvironment('staging');
    await runner.link('Runs').click();
    await runner.field('Environment shown').selectOption('All environments');
    await until(async () => (await rowsOfRuns(runner).count()) === 2);
    await runner.field('Environment shown').selectOption({ label: 'live' });
    await until(async () => (await rowsOfRuns(runner).count()) === 1);
    assert.match(await rowsOfRuns(runner).innerText(), /Failed.*live/s);

    await runner.link('Save a note').click();
    site.requested = [];
    await runner.run('Run again');
    await runner.sees('Failed');
    await runner.run('Run again');
    assert.deepEqual([...new Set(site.requested.filter((path) => path.endsWith('/app/')))], ['/prod/app/']);
  },
);

runnerTest(
  'baselines outlast a new name of their environment, and one run shows every page that differs',
  async (runner) => {
    await runner.open(noteFlow({ steps: ['a', 'b', 'c'].map((id) => step(id, 'goto', { url: `/app/${id}` })) }));
    await runner.addEnvironment('prod');
    await runner.set('Pixels that may differ', '0');
    await runner.choose('Visual difference', 'Fail');
    await runAllOn(runner, 'prod');
    await runner.link('Report').click();
    await runner.press('Approve all');
    await runner.sees('Approved 3 screenshots');

    await runner.link('Settings').click();
    await runner.press('Edit prod');
    await runner.field('Name').fill('live');
    await runner.press('Save');
    await runner.button('Edit live').waitFor();
    site.app.heading = 'Another heading';
    await runAllOn(runner, 'live');
    assert.deepEqual(await runner.marks(), ['failed', 'failed', 'failed']);
    await runner.sees('of the pixels differ');
  },
);

runnerTest(
  'a failure stands when its retry is stopped or cut off, and a step that never ran has not failed',
  async (runner) => {
    await runner.open(quick(noteFlow()));
    await runner.link('Settings').click();
    await runner.set('Retries', '2');
    for (const end of [() => runner.press('Stop'), () => runner.page.reload()]) {
      site.app = {};
      await runner.link('Dashboard').click();
      await runner.run('Run all');
      site.app.refusals = 9;
      await runner.link('Flows').click();
      await runner.link('Save a note').click();
      await runner.menu('More for step 3', 'Set a breakpoint');
      await runner.press('Run');
      for (const label of ['retry 1', 'retry 2']) {
        await runner.sees('Paused before step 3');
        await runner.press('Resume');
        await runner.sees(label);
      }
      await runner.sees('Paused before step 3');
      await runner.press('Breakpoint at step 3');
      await end();
      await runner.link('Dashboard').click();
      await runner.sees('1 flow is failing');
      await runner.link('Save a note').and(runner.page.locator('tbody a')).first().click();
      await runner.button('Export as HTML').waitFor();
      assert.deepEqual(await runner.marks(), ['passed', 'passed', 'skipped', 'skipped']);
    }
  },
);

runnerTest('rows have one verdict, and a flow that cannot start is not green', async (runner) => {
  site.app.refuses = ({ title }) => title === 'Eggs';
  const data = { rows: [{ title: 'Eggs' }, { title: 'Tea' }] };
  await runner.open(quick(noteFlow({ steps: noteSteps('${title}'), data })));
  await runner.run();
  await runner.sees('1 of 2 rows failed');
  await runner.sees('Row 2 passed');
  assert.equal(await runner.page.locator('.note.passed').count(), 0);

  await runner.open(noteFlow({ id: 'later', name: 'Later', needs: 'gone.flow.json' }));
  await runner.run();
  await runner.link('Dashboard').click();
  await runner.sees('2 flows are failing');
});

runnerTest('a heal stops waiting once its own environment is as it was', async (runner) => {
  site.app.under = { staging: { changed: true } };
  await withTwoEnvironments(runner);
  const waiting = async () => (await runner.stored()).heals.length;
  await runAllOn(runner, 'staging');
  await runAllOn(runner, 'prod');
  assert.equal(await waiting(), 1);
  await runner.link('Heals').click();
  await runner.sees('No heals for this environment');
  site.app = {};
  await runAllOn(runner, 'staging');
  assert.equal(await waiting(), 0);
});

runnerTest('a report numbers steps as the editor does, and its file shows the warnings', async (runner) => {
  site.app = { log: 'Out of ink', refusals: 1 };
  const [open, title, save, saved] = noteSteps();
  const components = [{ id: 'note', name: 'Write', steps: [title, save] }];
  await runner.open(noteFlow({ components, steps: [open, step('use', 'useComponent', { component: 'note' }), saved] }));
  await runner.run();
  await runner.sees(/at step\s+3:\s+Check that the page shows/);
  await runner.button('Breakpoint at step 2.2').waitFor();
  await runner.link('Report').click();
  const reader = await runner.page.context().newPage();
  await reader.setContent(await runner.download(() => runner.press('Export as HTML')));
  await reader.getByText(/at step\s+3:/).waitFor();
  await reader.getByRole('button', { name: /2\.2.*Click Save.*Warning/ }).click();
  await reader.getByRole('button', { name: /^Checks/ }).click();
  await reader.getByText(/Out of ink/).waitFor();
});

runnerTest('results of the first release go to the environments of their runs', async (runner) => {
  site.app.under = { prod: { gone: true } };
  await withTwoEnvironments(runner);
  await runAllOn(runner, 'prod');
  await runAllOn(runner, 'staging');
  await runner.page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open('heal-sdk'));
    const asReleased = (key, value) => (/^(environmentId|parts|request|sources)$/.test(key) ? undefined : value);
    for (const name of ['runs', 'flowHeads', 'days', 'settings']) {
      const store = database.transaction(name, 'readwrite').objectStore(name);
      for (const key of await done(store.getAllKeys())) {
        const value = JSON.parse(JSON.stringify(await done(store.get(key)), asReleased));
        for (const environment of value.environments ?? []) delete environment.id;
        await done(store.put(value, store.keyPath ? undefined : key));
      }
    }
    database.close();
  });
  await runner.link('Dashboard').click();
  await runner.page.reload();
  await runner.sees('Everything is green');
  await runner.useEnvironment('prod');
  await runner.sees('1 flow is failing');
  await runner.sees(/^0%/);
});

runnerTest('a filter goes with its last flow, and an error goes when the person moves on', async (runner) => {
  await runner.open(noteFlow({ suite: 'Notes' }), noteFlow({ id: 'other', name: 'Other' }));
  await runner.field('Suite').selectOption('Notes');
  await runner.menu('More for Save a note', 'Delete');
  await runner.link('Other').waitFor();

  await runner.link('Record').click();
  await runner.field('Start at').fill('  ');
  await runner.press('Start recording');
  await runner.sees('There is no page to start at');
  await runner.link('Runs').click();
  await runner.text('There is no page to start at').waitFor({ state: 'detached' });
});
