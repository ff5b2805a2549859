// The list of flows, the editor, and what flows reuse.
import assert from 'node:assert/strict';
import { noteFlow, noteSteps, runnerTest, site, step, targets } from './support/runner-page.mjs';

const titles = () => site.saved.map(({ title }) => title);
const stepIds = async (runner) => (await runner.exported()).steps.map(({ id }) => id).join(' ');

runnerTest('flows are searched, filtered, run as a suite, duplicated, deleted and brought back', async (runner) => {
  const { page } = runner;
  const flow = (name, more) => noteFlow({ id: name, name, steps: noteSteps(name), ...more });
  const listed = async (...names) => {
    await page
      .locator('tbody')
      .filter({ has: page.locator(`tr:nth-child(${names.length}):last-child`) })
      .waitFor();
    assert.deepEqual(await page.locator('tbody td:nth-child(2) a').allTextContents(), names);
  };
  await runner.open(flow('Eggs', { suite: 'Dairy' }), flow('Milk', { suite: 'Dairy', tags: ['smoke'] }), flow('Tea'));
  await page.keyboard.press('/');
  await page.keyboard.type('SMO');
  await listed('Milk');
  await runner.field('Search flows').clear();
  await runner.field('Suite').selectOption('Dairy');
  await runner.run('Run 2 flows');
  await runner.sees('2 of 2 flows passed');
  assert.deepEqual(titles(), ['Eggs', 'Milk']);

  await runner.link('Dashboard').click();
  await runner.sees('Green so far');
  await page.keyboard.press('r');
  await runner.sees('3 of 3 flows passed');
  await runner.link('Dashboard').click();
  await runner.sees('Everything is green');
  await runner.sees(/100%\s*5 runs/);

  await runner.link('Flows').click();
  await runner.menu('More for Tea', 'Duplicate');
  await page.getByRole('heading', { name: 'Tea (copy)' }).waitFor();
  await runner.link('Flows').click();
  await runner.field('Select Eggs').check();
  await runner.field('Select Tea').check();
  await runner.press('Delete');
  await listed('Milk', 'Tea (copy)');
  await runner.press('Undo');
  await listed('Eggs', 'Milk', 'Tea', 'Tea (copy)');
});

runnerTest('steps are edited, added, reordered and disabled, and each edit can be undone', async (runner) => {
  const { page } = runner;
  const at = (position, id) => page.locator(`li[data-step]:nth-child(${position})[data-step=${id}]`).waitFor();
  await runner.open(noteFlow());
  const original = await runner.exported();
  await runner.press(/^Type 'Milk'/);
  await runner.sees(targets.Title.fingerprint.selectors[0].value);
  await runner.field('Text').fill('Oat "milk"');
  await runner.press('Save');
  await runner.menu('More for step 4', 'Disable');

  await runner.press('Add a step');
  await runner.field('Search commands').fill('assert title');
  await page.keyboard.press('Enter');
  await runner.field('Title').fill('Note');
  await page.getByRole('combobox', { name: 'Match' }).selectOption('contains');
  await runner.press('Save');
  await runner.button('Move step 5').focus();
  await page.keyboard.press('ArrowUp');
  await at(5, 'saved');
  await page.keyboard.press('ArrowUp');
  await at(4, 'save');
  await page
    .locator('[data-step=title] .head')
    .dragTo(page.locator('li[data-step]').nth(2), { sourcePosition: { x: 36, y: 16 } });
  await at(3, 'title');
  assert.match(await stepIds(runner), /^open \w{12} title save saved$/);

  for (let edits = 0; edits < 6; edits++) await runner.press('Undo');
  await runner.button(/^Type 'Milk'/).waitFor();
  assert.deepEqual(await runner.exported(), original);

  await runner.menu('More for step 4', 'Disable');
  await runner.press(/^Type 'Milk'/);
  await runner.field('Text').fill('Oat "milk"');
  await page.keyboard.press('Enter');
  await runner.button(/^Type 'Oat/).waitFor();
  await runner.run();
  assert.deepEqual(await runner.marks(), ['passed', 'passed', 'passed', 'skipped']);
  assert.deepEqual(titles(), ['Oat "milk"']);
});

runnerTest('a long flow is shown in parts, which follow a step that is opened, moved or added', async (runner) => {
  const { page } = runner;
  const steps = Array.from({ length: 401 }, (_, index) => step(`s${index + 1}`, 'log', { text: `Line ${index + 1}` }));
  const card = (id) => page.locator(`[data-step=${id}]`);
  await runner.open(noteFlow({ steps }));
  await card('s200').locator('.grip').press('ArrowDown');
  await card('s200').locator('.grip:focus[aria-label="Move step 201"]').waitFor();
  assert.equal(await page.locator('[data-step]').count(), 200);
  await runner.field('Steps shown').selectOption('Steps 1 to 200');
  await card('s201').waitFor();

  await runner.text('Add a step').click();
  await runner.field('Search commands').fill('reload');
  await page.keyboard.press('Enter');
  await runner.press('Save');
  await runner.button('Move step 402').waitFor();
  await runner.go('/flows/note?step=s300');
  await card('s300').locator('form').waitFor();
});

runnerTest('a component is made once, used with parameters, edited and healed for all its flows', async (runner) => {
  await runner.open(noteFlow(), noteFlow({ id: 'second', name: 'Second', steps: [] }));
  await runner.link('Save a note').click();
  await runner.menu('More for step 1', 'Make a component');
  await runner.page.getByLabel('From step 1 through').selectOption({ index: 2 });
  await runner.field('Name').fill('Write a note');
  await runner.field('Parameters').fill('title = Milk');
  await runner.press('Make it');
  await runner.sees('Component, 3 steps');

  await runner.go('/flows/second');
  await runner.press('Add a step');
  await runner.press(/^Write a note/);
  await runner.press(/^Write a note Component/);
  await runner.field('title').fill('Bread');
  await runner.press('Save');
  await runner.press(/^Write a note Component/);
  await runner.menu('More for step 3', 'Duplicate');
  await runner.sees('Component, 4 steps');

  site.app.changed = true;
  await runner.link('Flows').click();
  await runner.run('Run all');
  assert.deepEqual(titles(), ['Milk', 'Milk', 'Bread', 'Bread']);
  await runner.link('Review').click();
  await runner.page.getByRole('heading', { name: /heals, 1 change/ }).waitFor();
  await runner.press('Approve');
  await runner.sees('No heals are waiting');

  await runner.go('/flows/second');
  const file = await runner.exported();
  const run = await runner.page.evaluate((flow) => heal.run({ ...flow, id: 'elsewhere' }), file);
  assert.deepEqual(
    run.steps.map(({ status }) => status),
    ['passed', 'passed', 'passed', 'passed'],
  );
});

runnerTest(
  'a flow runs once for each row of a CSV, each from a clean start, and its secret is stored nowhere',
  async (runner) => {
    const steps = noteSteps('${title}');
    steps.splice(
      1,
      0,
      step('pin', 'fill', { text: '${pin}', target: targets.Pin }),
      step('clean', 'assertText', { text: '1', target: targets.Visits }),
    );
    await runner.open(noteFlow({ secrets: ['pin'], steps }));
    await runner.chooseFiles('Choose a CSV', {
      'notes.csv': '\ufeffMy notes;\r\n\r\nTITLE;Pin\r\nTea;csv-marker\r\n"Jam; red";x\r\n',
    });
    await runner.sees('Left out, since secrets are never stored: pin');
    await runner.press('Run');
    await runner.sees('All 2 rows passed');
    assert.deepEqual(site.saved, [
      { title: 'Tea', pin: 'csv-marker' },
      { title: 'Jam; red', pin: 'x' },
    ]);

    site.app.refusals = 1;
    await runner.run('Run again');
    await runner.sees('1 of 2 rows failed');
    assert.doesNotMatch(JSON.stringify(await runner.stored()), /-marker/);
  },
);

runnerTest('an environment gives runs its base URL, variables and secrets', async (runner) => {
  const steps = noteSteps('${title}').toSpliced(1, 0, step('pin', 'fill', { text: '${pin}', target: targets.Pin }));
  await runner.open(noteFlow({ variables: { title: 'Default' }, steps }));
  await runner.link('Settings').click();
  await runner.press('Add an environment');
  await runner.field('Name').fill('staging');
  await runner.field('Base URL').fill('https://elsewhere.example');
  await runner.field('Variables').fill('title = Staged');
  await runner.field('Secrets').fill('pin');
  await runner.press('Save');
  await runner.sees('Flows cannot run on that URL from here');
  await runner.field('Base URL').fill('/v2/');
  await runner.press('Save');
  await runner.field('Environment').selectOption('staging');

  await runner.link('Flows').click();
  await runner.press('Run all');
  await runner.field('pin').fill('env-marker');
  await runner.press('Continue');
  await runner.finished();
  assert.deepEqual(site.saved, [{ title: 'Staged', pin: 'env-marker' }]);
  assert.ok(site.requested.includes('/v2/app/'));
  assert.doesNotMatch(JSON.stringify(await runner.stored()), /-marker/);
});

runnerTest(
  'a flow that passes on a retry is flaky, and one in quarantine does not turn the dashboard red',
  async (runner) => {
    await runner.open(noteFlow(), noteFlow({ id: 'steady', name: 'Steady' }));
    await runner.link('Settings').click();
    await runner.set('Retries', '1');
    site.app.refusals = 1;
    await runner.link('Flows').click();
    await runner.run('Run all');
    await runner.sees('2 of 2 flows passed');
    await runner.link('Flows').click();
    await runner.page.getByRole('row', { name: /Save a note.*Flaky/ }).waitFor();

    site.app.refusals = 2;
    await runner.run('Run Save a note');
    await runner.link('Dashboard').click();
    await runner.sees('1 flow is failing');
    await runner.go('/flows/note');
    await runner.sees('Failed last time');
    await runner.menu('More for this flow', 'Quarantine');
    await runner.link('Dashboard').click();
    await runner.sees('1 passed · 1 quarantined');
  },
);

runnerTest('a bad file names its fault and changes nothing, and a file that differs asks first', async (runner) => {
  await runner.open(noteFlow());
  await runner.link('Flows').click();
  await runner.chooseFiles('Open files', {
    'bad.flow.json': JSON.stringify(noteFlow({ steps: [step('a', 'clack')] })),
  });
  await runner.sees(/Step 1: "clack" is not a command/);
  await runner.button('Copy details').waitFor();
  await runner.page.keyboard.press('Escape');
  await runner.button('Copy details').waitFor({ state: 'detached' });

  const utf16 = Buffer.from(
    `\ufeff${JSON.stringify(noteFlow({ name: 'Café' }), null, 1).replaceAll('\n', '\r\n')}`,
    'utf16le',
  );
  await runner.chooseFiles('Open files', { 'NOTE.FLOW.JSON': utf16 });
  await runner.press('Keep both');
  await runner.sees('Café (from file)');
  assert.deepEqual((await runner.stored()).flows.map(({ flow }) => flow.name).sort(), [
    'Café (from file)',
    'Save a note',
  ]);
});

runnerTest('a flow that holds script asks before its first run, and again when the script changes', async (runner) => {
  const script = (title) => `document.querySelector('[name=title]').value = '${title}'`;
  await runner.open(noteFlow({ steps: noteSteps().with(1, step('title', 'evaluate', { script: script('Milk') })) }));
  await runner.press('Run');
  await runner.page.getByRole('dialog').getByText(script('Milk')).waitFor();
  await runner.press('Cancel');
  assert.ok(!site.requested.includes('/app/'));

  await runner.press('Run');
  await runner.run('Allow');
  await runner.run('Run again');
  assert.deepEqual(titles(), ['Milk', 'Milk']);

  await runner.go('/flows/note');
  await runner.press(/^Run '/);
  await runner.page.getByRole('textbox', { name: 'Script' }).fill(script('Tea'));
  await runner.press('Save');
  await runner.button('Save').waitFor({ state: 'detached' });
  await runner.press('Run');
  await runner.page.getByRole('dialog').getByText(script('Tea')).waitFor();
});

runnerTest(
  'a step with only a locator learns its element in a run that passes, and heals from then on',
  async (runner) => {
    const target = { name: 'Save', locators: ['css=#save'] };
    await runner.open(noteFlow({ steps: noteSteps().with(2, step('save', 'click', { target })) }));
    await runner.press('Click Save');
    await runner.sees('css=#save');
    await runner.run();
    site.app.changed = true;
    await runner.run('Run again');
    assert.deepEqual(await runner.marks(), ['passed', 'passed', 'healed', 'passed']);
  },
);
