// Recording from the runner page: new flows, more steps, a new element, and the runner page itself.
import assert from 'node:assert/strict';
import { until } from '../support/until.mjs';
import { noteFlow, noteSteps, runnerTest, site, step, targets } from './support/runner-page.mjs';

const APP = 'iframe[title="The app under test"]';
const recorder = (runner) => runner.page.getByLabel('Heal recorder');

/** A real click, at the place where the scaled frame shows the element. */
async function clickIn({ page }, element) {
  const { x, y, width, height } = await element.boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
}

runnerTest(
  'a flow is recorded from the record screen, and runs without asking for the secret that was typed',
  async (runner) => {
    const app = runner.page.frameLocator(APP);
    await runner.go();
    await runner.link('Record your first test').click();
    await runner.field('Start at').fill('https://elsewhere.example/');
    await runner.press('Start recording');
    await runner.sees('cannot be opened from here');
    await runner.press('Dismiss');
    await runner.field('Name').fill('My note');
    await runner.field('Start at').fill('/app/');
    await runner.press('Start recording');
    await app.getByLabel('Pin').click();
    await runner.page.keyboard.type('pin-marker');
    await app.getByRole('button', { name: 'Save note' }).click();
    await app.getByText('Saved').waitFor();
    await runner.press('Finish');

    await runner.page.getByRole('heading', { name: 'My note' }).waitFor();
    await runner.sees('No file copy');
    await runner.press(/^Click/);
    await runner.page.locator('heal-player .marker').waitFor();
    await runner.run();
    assert.deepEqual(
      site.saved.map(({ pin }) => pin),
      ['pin-marker', 'pin-marker'],
    );
    assert.doesNotMatch(JSON.stringify(await runner.stored()), /pin-marker/);
  },
);

runnerTest('a recording whose tab was reloaded can be kept', async (runner) => {
  await runner.go('/record');
  await runner.field('Start at').fill('/app/');
  await runner.press('Start recording');
  await runner.page.frameLocator(APP).getByRole('button', { name: 'Save note' }).click();
  await until(async () => (await runner.stored()).recordedSteps.length >= 2);
  await runner.page.reload();
  await runner.link('Flows').click();
  await runner.press('Keep it');
  await runner.run('Run all');
  assert.equal(site.saved.length, 2);
});

runnerTest('an element is picked anew, and steps are recorded from a step on, also inside a loop', async (runner) => {
  const app = runner.page.frameLocator(APP);
  const [open, title, , saved] = noteSteps();
  const gone = {
    name: 'Send',
    fingerprint: { selectors: [{ kind: 'id', value: '#send' }], tag: 'button', name: 'Send' },
  };
  await runner.open(
    noteFlow({
      steps: [
        open,
        step('loop', 'times', { count: '1' }),
        title,
        step('save', 'click', { target: gone }),
        step('end', 'end'),
        saved,
      ],
    }),
  );
  await runner.press('Click Send');
  await runner.press('Pick again');
  await runner.sees('Click it in the app');
  await clickIn(runner, app.getByRole('button', { name: 'Save note' }));
  await runner.sees('Picked. Save to keep it.');
  await runner.press('Save');
  await runner.button(/^Click .*Save note/).waitFor();
  assert.deepEqual(site.saved, []);

  await runner.menu('More for step 3', 'Record from here on');
  await recorder(runner).waitFor();
  await clickIn(runner, app.getByLabel('Pin'));
  await runner.page.keyboard.type('2468');
  await runner.press('Finish');
  await runner.sees('Added 1 step');
  await runner.run();
  assert.deepEqual(site.saved, [{ title: 'Milk', pin: '2468' }]);
});

runnerTest('a secret that the page shows after the replay gets into no picked element', async (runner) => {
  const steps = noteSteps('${card}').with(3, step('shown', 'assertVisible', { target: targets.Visits }));
  await runner.open(noteFlow({ secrets: ['card'], steps }));
  await runner.press(/Visits/);
  await runner.press('Pick again');
  await runner.field('card').fill('card-marker-4711');
  await runner.press('Continue');
  await runner.sees('Click it in the app');
  await clickIn(runner, runner.page.frameLocator(APP).getByText('Saved card-marker-4711'));
  await runner.sees('Picked. Save to keep it.');
  await runner.press('Save');
  await runner.button(/Visits/).waitFor({ state: 'detached' });
  const flow = await runner.exported();
  assert.equal(flow.steps[3].args.target.fingerprint.tag, 'output');
  assert.doesNotMatch(JSON.stringify(flow), /card-marker/);
});

runnerTest('a secret that the page shows after the replay gets into no step that is recorded next', async (runner) => {
  const steps = noteSteps('${card}').with(3, step('shown', 'assertVisible', { target: targets.Visits }));
  await runner.open(noteFlow({ secrets: ['card'], steps }));
  await runner.press('Record more');
  await runner.field('card').fill('card-marker-4711');
  await runner.press('Continue');
  await recorder(runner).waitFor();
  await clickIn(runner, runner.page.frameLocator(APP).getByText('Saved card-marker-4711'));
  await runner.press('Finish');
  await runner.sees('Added 1 step');
  const flow = await runner.exported();
  assert.equal(flow.steps[4].args.target.fingerprint.tag, 'output');
  assert.doesNotMatch(JSON.stringify([flow, await runner.stored()]), /card-marker/);
});

runnerTest('a flow recorded with Heal tests the runner page itself', async (runner) => {
  const { page } = runner;
  const inner = page.frameLocator(APP);
  await runner.go();
  await runner.link('Record').click();
  await runner.field('Name').fill('Heal tests Heal');
  await runner.field('Start at').fill('/heal/heal-runner.html');
  await runner.press('Start recording');
  await inner.getByRole('link', { name: 'Flows', exact: true }).click();
  // A replay has storage of its own, so the flow brings the data that it needs.
  const files = { 'note.flow.json': JSON.stringify(noteFlow()) };
  await runner.chooseFiles(inner.getByRole('button', { name: 'Open files' }).first(), files);
  await inner.getByRole('button', { name: 'Click Save' }).waitFor();
  await inner.getByRole('link', { name: 'Flows', exact: true }).first().click();
  await inner.getByRole('searchbox').click();
  await page.keyboard.type('save');
  await inner.getByRole('link', { name: 'Save a note' }).click();
  await inner.getByRole('button', { name: 'Click Save' }).click();
  await inner.getByRole('button', { name: 'Cancel' }).click();
  await runner.press('Finish');

  await page.getByRole('heading', { name: 'Heal tests Heal' }).waitFor();
  await runner.run();
  assert.deepEqual([...new Set(await runner.marks())], ['passed']);
  const steps = await page.getByRole('list', { name: 'Steps' }).textContent();
  assert.match(steps, /Flows.*Search flows.*Save a note.*#\/flows\/note.*Click Save.*Cancel/s);
});

runnerTest(
  'the install screen offers the bookmarklet to drag and to copy, and the script tag',
  async (runner) => {
    await runner.go('/install');
    const href = await runner.link('Record with Heal').getAttribute('href');
    assert.match(href.slice(0, 100), /^javascript:/);
    await runner.press('Copy the bookmarklet');
    await runner.sees('✓');
    assert.ok((await runner.page.evaluate(() => navigator.clipboard.readText())) === href);
    await runner.sees('<script src="/heal/heal-sdk.js"></script>');
  },
  { permissions: ['clipboard-read', 'clipboard-write'] },
);
