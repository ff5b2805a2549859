// Nothing is lost, and each decision can be undone.
import assert from 'node:assert/strict';
import { until } from '../support/until.mjs';
import { noteFlow, noteSteps, otherNoteFlow, runnerTest, site, step, targets } from './support/runner-page.mjs';

const storedFlows = async (runner) => (await runner.stored()).flows.map(({ flow }) => JSON.parse(JSON.stringify(flow)));

runnerTest('an approval and a rejection can be taken back, and rejecting several asks first', async (runner) => {
  site.app.changed = true;
  await runner.open(noteFlow({ id: 'a' }), otherNoteFlow({ id: 'b' }));
  await runner.run('Run all');
  const before = await storedFlows(runner);
  await runner.link('Review').click();
  await runner.press('Reject all');
  await runner.page.getByRole('dialog').getByRole('button', { name: 'Reject' }).click();
  await runner.sees('Rejected 2 heals');
  await runner.press('Undo');
  await runner.page.getByRole('heading', { name: '2 heals' }).waitFor();
  assert.deepEqual(await storedFlows(runner), before);

  await runner.press('Approve');
  await runner.sees('Approved 1 heal');
  await runner.page.reload();
  await runner.choose('List', 'Decided');
  await runner.press('Take back');
  await runner.sees('Nothing decided yet');
  assert.deepEqual(await storedFlows(runner), before);
  assert.deepEqual(
    (await runner.stored()).heals.map(({ status }) => status),
    ['waiting', 'waiting'],
  );
});

runnerTest('an open edit is saved by whatever comes next, and Undo outlasts a run and a heal', async (runner) => {
  site.app.changed = true;
  await runner.open(noteFlow());
  await runner.press(/^Type 'Milk'/);
  await runner.field('Text').fill('Tea');
  await runner.press(/^Check that the page shows/);
  await runner.field('Text').and(runner.page.locator('[value="Saved Milk"]')).fill('Saved Tea');
  await runner.run();
  assert.deepEqual([site.saved[0].title, await runner.marks()], ['Tea', ['passed', 'passed', 'healed', 'passed']]);
  await runner.link('Review').click();
  await runner.press('Approve');
  await runner.sees('Approved 1 heal');
  await runner.press('Dismiss');

  await runner.link('Flows').click();
  await runner.link('Save a note').click();
  await runner.press('Undo');
  await runner.button(/shows 'Saved Milk'/).waitFor();
  await runner.press('Undo');
  await runner.button(/^Type 'Milk'/).waitFor();
  assert.equal((await storedFlows(runner))[0].steps[2].args.target.fingerprint.name, 'Save the note');

  await runner.press(/^Type 'Milk'/);
  await runner.field('Text').fill('Rice');
  await runner.page.goBack();
  await until(async () => (await storedFlows(runner))[0].steps[1].args.text === 'Rice');
});

runnerTest('an edit that cannot be saved holds up the run, and stays', async (runner) => {
  await runner.open(noteFlow());
  await runner.press(/^Click Save/);
  await runner.page.getByText('More options').click();
  await runner.field('Text that varies').fill('no equals sign');
  await runner.press('Run');
  await runner.sees('The open step is not saved');
  assert.deepEqual([await runner.field('Text that varies').inputValue(), site.saved], ['no equals sign', []]);
});

runnerTest('a component outlasts its last use', async (runner) => {
  const [open, ...steps] = noteSteps();
  const components = [{ id: 'write', name: 'Write a note', steps }];
  await runner.open(noteFlow({ components, steps: [open, step('use', 'useComponent', { component: 'write' })] }));
  await runner.menu('More for step 2', 'Delete');
  await runner.sees('Unused components');
  await runner.page.reload();
  await runner.press('Add a step');
  await runner.press(/^Write a note/);
  await runner.text('Unused components').waitFor({ state: 'detached' });
  await runner.run();
  assert.equal(site.saved.length, 1);
});

runnerTest(
  'an unfinished recording shows on the dashboard and goes to the trash; an empty one is not stored',
  async (runner) => {
    const record = async () => {
      await runner.go('/record');
      await runner.field('Start at').fill('/app/');
      await runner.press('Start recording');
      await runner.page.frameLocator('iframe').getByText('Notes').waitFor();
    };
    await record();
    await runner.press('Finish');
    await runner.sees('Nothing was recorded');
    assert.deepEqual(await storedFlows(runner), []);

    await record();
    await runner.page.frameLocator('iframe').getByText('Save note').click();
    await until(async () => (await runner.stored()).recordedSteps.length === 2);
    await runner.page.reload();
    await runner.link('Dashboard').click();
    await runner.press('Discard');
    await runner.sees('The recording is in the trash');
    await runner.link('Settings').click();
    await runner.press('Restore New flow');
    await until(async () => (await storedFlows(runner))[0]?.steps.length === 2);
  },
);

runnerTest(
  'an export names the flows whose start state it lacks, can include it, and opens with its keys in any order',
  async (runner) => {
    const { page } = runner;
    await runner.go('/record');
    await page.evaluate(() => (localStorage.visits = 76_542));
    await runner.field('Start at').fill('/app/');
    await runner.press('Start recording');
    await page.frameLocator('iframe').getByText('Save note').click();
    await runner.press('Finish');
    await runner.button('Run').waitFor();
    await runner.link('Settings').click();
    const plain = await runner.download(() => runner.press('Export everything'));
    await page.getByRole('dialog').getByText('Notes').waitFor();
    const whole = await runner.download(() => runner.press('Export with that data'));
    assert.doesNotMatch(plain, /76542/);

    const other = new runner.constructor(await page.context().browser().newPage());
    const reversed = (text) => JSON.stringify(Object.fromEntries(Object.entries(JSON.parse(text)).reverse()));
    await other.go('/flows');
    await other.chooseFiles('Open files', { 'a.json': reversed(plain) });
    await other.sees("came without the app's data");
    await other.press('OK');
    await other.go('/flows');
    await other.chooseFiles('Open files', { 'b.json': reversed(whole) });
    await other.run();
    assert.equal(await other.page.frameLocator('iframe').locator('#visits').innerText(), '76543');
    await other.page.context().close();
  },
);

runnerTest("keys in a run are the runner's: Enter steps, Esc stops, and the app sees neither", async (runner) => {
  const { page } = runner;
  const pin = step('pin', 'fill', { text: '12', target: targets.Pin });
  const spy = `for (const type of ['change', 'blur']) addEventListener(type, (event) => event.target.name && top.seen.push(type + ' ' + event.target.name), true);
    addEventListener('focusout', ({ target, relatedTarget }) => relatedTarget || target.focus())`;
  await page.route('**/app/app.js', async (route) =>
    route.fulfill({ body: `${await (await route.fetch()).text()};${spy}` }),
  );
  await runner.open(noteFlow({ steps: noteSteps().toSpliced(2, 0, pin) }));
  const seen = () => page.evaluate(() => window.seen.splice(0));
  await page.evaluate(() => (window.seen = []));
  await runner.run();
  const unpaused = await seen();

  async function stepUpTo(last) {
    await runner.go('/flows/note');
    await runner.menu('More for this flow', 'Step through');
    await runner.sees('Paused before step 1');
    await runner.button('Step').focus();
    for (let number = 2; number <= last; number++) {
      await page.keyboard.press('Enter');
      await runner.sees(`Paused before step ${number}`);
      await runner.button('Step').and(page.locator(':focus')).waitFor();
    }
  }
  site.saved = [];
  await stepUpTo(4);
  assert.deepEqual(site.saved, []);
  await runner.press('Resume');
  await runner.finished();
  assert.deepEqual([await seen(), site.saved], [unpaused, [{ title: 'Milk', pin: '12' }]]);

  await runner.go('/flows/note');
  await runner.menu('More for step 4', 'Set a breakpoint');
  await runner.press('Run');
  await runner.sees('Paused before step 4');
  for (const key of ['x', 'Escape']) await page.keyboard.press(key);
  await runner.sees('Stopped');
  assert.equal(await page.frameLocator('iframe').getByLabel('Pin').inputValue(), '12');
});
