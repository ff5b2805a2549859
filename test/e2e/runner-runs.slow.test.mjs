// Running flows, and finding out why one failed.
import assert from 'node:assert/strict';
import { until } from '../support/until.mjs';
import { noteFlow, noteSteps, otherNoteFlow, runnerTest, site, step, targets } from './support/runner-page.mjs';

const MARKUP = '<img src=x onerror="top.broken=1">';

runnerTest('a run can be paused, stepped, held at a breakpoint and stopped', async (runner) => {
  await runner.open(noteFlow());
  await runner.menu('More for this flow', 'Step through');
  await runner.sees('Paused before step 1');
  await runner.press('Step');
  await runner.sees('Paused before step 2');
  await runner.press('Breakpoint at step 3');
  await runner.press('Slow motion');
  await runner.press('Resume');
  await runner.sees('Paused before step 3');
  assert.deepEqual(await runner.marks(), ['passed', 'passed', 'paused', 'waiting']);

  await runner.press('Stop');
  await runner.finished();
  await runner.sees('Stopped');
  assert.deepEqual(site.saved, []);
  await runner.link('Flows').click();
  await runner.sees('Not run yet');
});

runnerTest("a reload during a run leaves a readable partial run, and the app's data as it was", async (runner) => {
  const { page } = runner;
  await runner.open(noteFlow());
  await page.evaluate(() => (localStorage.visits = 41));
  await runner.menu('More for step 3', 'Set a breakpoint');
  await runner.press('Run');
  await runner.sees('Paused before step 3');
  await until(async () => (await runner.stored()).runs[0]?.stepsDone === 2);

  await page.reload();
  assert.equal(await page.evaluate(() => localStorage.visits), '41');
  await runner.link('Open the last run').click();
  await runner.sees('ended after 2 of 4 steps');
  assert.deepEqual(await runner.marks(), ['passed', 'passed', 'skipped', 'skipped']);
});

runnerTest(
  'a report leads with the failing step, and shows the page as it was with the target marked',
  async (runner) => {
    const { page } = runner;
    site.app = { log: MARKUP, status: 409 };
    const check = { ...step('text', 'assertText', { text: MARKUP, target: targets.Archive }), timeout: 200 };
    await runner.open(noteFlow({ name: MARKUP, steps: [...noteSteps().slice(0, 3), check] }));
    await runner.run();
    await runner.link('Report').click();
    await runner.sees(/Assertion\s+at step 4/);

    const captured = page.frameLocator('heal-player iframe');
    const archive = captured.locator('note-badge button');
    assert.equal(await archive.evaluate((button) => getComputedStyle(button).color), 'rgb(1, 2, 3)');
    await page.locator('heal-player .marker').waitFor();
    const [marker, target] = [await page.locator('heal-player .marker').boundingBox(), await archive.boundingBox()];
    assert.ok(Math.hypot(marker.x - target.x, marker.y - target.y, marker.width - target.width) < 3);
    assert.equal(await captured.locator('output').textContent(), 'Saved Milk');

    await runner.press(/Click Save/);
    await captured.locator('output:empty').waitFor({ state: 'attached' });
    await runner.choose('Evidence', 'Console');
    await page
      .getByRole('group', { name: /^Console/ })
      .getByText(MARKUP)
      .waitFor();
    await runner.choose('Evidence', 'Network');
    await runner.sees(/POST .*\/save/);
    await runner.press('Play the replay');
    await page.getByRole('heading', { name: /^4\. / }).waitFor();

    const report = await runner.download(() => runner.press('Export as HTML'));
    assert.equal(await page.evaluate(() => window.broken), undefined);
    const reader = await page.context().newPage();
    reader.on('request', (request) => assert.match(request.url(), /^data:/));
    await reader.setContent(report);
    assert.ok((await reader.locator('h1').textContent()).includes(MARKUP));
    await reader.getByText(/Assertion\s+at step\s+4/).waitFor();
    await reader.locator('heal-player').frameLocator('iframe').locator('h1').waitFor();
    assert.equal(await reader.evaluate(() => window.broken), undefined);
  },
);

runnerTest('a healing miss is shown first, and holds none of the words of the page', async (runner) => {
  site.app = { gone: true, heading: 'Diary of Grace Hopper' };
  await runner.go();
  const run = await runner.page.evaluate((flow) => heal.run(flow, { settings: { timeout: 300 } }), noteFlow());
  assert.equal(run.steps[2].problem.code, 'target-missing');
  await runner.link('Runs').click();
  await runner.field('Result').selectOption('Passed');
  await runner.sees('No run fits');
  await runner.press('Clear the filters');
  await runner.field('Search flows and failures').fill('not found');
  await runner.link('Save a note').click();
  await runner.sees('Nearest elements');

  await runner.press('Report a healing miss');
  const shown = await runner.field('The file').inputValue();
  assert.equal(await runner.download(() => runner.press('Download')), shown);
  assert.doesNotMatch(shown, /Grace|Hopper|Diary|Milk|Archive|127\.0/);
  assert.match(shown, /"tag": "form"/);
});

runnerTest('an approved heal is not needed again, is in the file, and the old page still passes', async (runner) => {
  await runner.open(noteFlow(), noteFlow({ id: 'other', name: 'Other' }));
  await runner.run('Run Save a note');
  site.app.changed = true;
  await runner.run('Run again');
  assert.deepEqual(await runner.marks(), ['passed', 'passed', 'healed', 'passed']);
  await runner.sees('0 AI calls');
  await runner.press('Got it');

  await runner.link('Review').click();
  const pictured = (side) => runner.page.locator(`.${side} heal-player`).frameLocator('iframe').locator('form button');
  assert.equal(await pictured('was').first().textContent(), 'Save note');
  assert.equal(await pictured('now').first().textContent(), 'Save the note');
  assert.equal(await runner.page.getByText('What is a heal?').count(), 0);
  await runner.press('Approve');
  await runner.sees('No heals are waiting');

  await runner.go('/flows/other');
  assert.equal((await runner.exported()).steps[2].args.target.fingerprint.name, 'Save note');
  await runner.go('/flows/note');
  assert.equal((await runner.exported()).steps[2].args.target.fingerprint.name, 'Save the note');
  await runner.press(/^Click Save/);
  await runner.sees('Approved');
  await runner.run();
  assert.deepEqual(await runner.marks(), ['passed', 'passed', 'passed', 'passed']);
  site.app.changed = false;
  await runner.run('Run again');
  await runner.sees('Passed');
  assert.equal(site.saved.length, 4);
});

runnerTest('a failed run proposes no heal, and a rejected heal is not used again', async (runner) => {
  const run = (flow) => runner.page.evaluate((flow) => heal.run(flow, { settings: { timeout: 500 } }), flow);
  site.app = { changed: true, refusals: 1 };
  await runner.go();
  assert.deepEqual(
    (await run(noteFlow())).steps.map(({ status }) => status),
    ['passed', 'passed', 'healed', 'failed'],
  );
  assert.deepEqual((await runner.stored()).heals, []);

  await run(noteFlow());
  await runner.link('Review').click();
  await runner.press('Reject all');
  await runner.sees('Rejected 1 heal');
  site.saved = [];
  assert.equal((await run((await runner.stored()).flows[0].flow)).steps[2].status, 'failed');
  assert.deepEqual(site.saved, []);
});

runnerTest('other text fails the step, is never auto-accepted, and passes once it is approved', async (runner) => {
  const run = (flow) => runner.page.evaluate((flow) => heal.run(flow, { settings: { timeout: 500 } }), flow);
  site.app.reworded = true;
  await runner.go('/heals');
  await runner.page.getByLabel(/Auto-accept/).check();
  assert.deepEqual([(await run(noteFlow())).status, site.saved], ['failed', []]);

  await runner.link('Review the new text').click();
  await runner.sees('Its text has changed');
  assert.equal(await runner.button('Approve all').count(), 0);
  await runner.press('Approve');
  await runner.sees('No heals are waiting');
  const { status, heals } = await run((await runner.stored()).flows[0].flow);
  assert.deepEqual([status, heals, site.saved.length], ['passed', [], 1]);
});

runnerTest('the second click of a double click does not approve the next heal', async (runner) => {
  site.app.changed = true;
  await runner.go('/');
  for (const flow of [noteFlow({ id: 'a' }), otherNoteFlow({ id: 'b' })])
    await runner.page.evaluate((flow) => heal.run(flow), flow);
  await runner.link('Review').click();
  await runner.press('Approve');
  await runner.page.getByRole('heading', { name: '1 heal' }).waitFor();
  await runner.page.mouse.down({ clickCount: 2 });
  await runner.page.mouse.up({ clickCount: 2 });
  await runner.press('Reject');
  await runner.sees('Rejected 1 heal');
});

runnerTest('a report tells why each of several checks failed', async (runner) => {
  const verify = (text) => ({ ...step(text, 'assertPageText', { text }), soft: true, timeout: 100 });
  await runner.open(noteFlow({ steps: [noteSteps()[0], verify('Apples'), verify('Pears')] }));
  await runner.run();
  await runner.link('Report').click();
  await runner.press(/Pears/);
  await runner.page.getByRole('group', { name: 'Details' }).getByText(/Pears/).waitFor();
});

runnerTest('auto-accept takes only heals that are sure enough', async (runner) => {
  site.app.changed = true;
  await runner.go('/settings');
  await runner.field('Auto-accept').click();
  for (const [from, status] of [
    ['100', 'waiting'],
    ['85', 'auto-accepted'],
  ]) {
    await runner.go('/settings');
    await runner.set('Auto-accept from', from);
    await runner.link(/^Heals/).click();
    await runner.sees(`Auto-accept from ${from}%`);
    await runner.page.evaluate((flow) => heal.run(flow), noteFlow());
    assert.deepEqual(
      (await runner.stored()).heals.map((heal) => heal.status),
      [status],
    );
  }
});

runnerTest('the demo runs green, heals without AI after a restyle, and fails once it is broken', async (runner) => {
  await runner.go();
  await runner.run('Try the demo');
  assert.deepEqual([...new Set(await runner.marks())], ['passed']);
  await runner.run('Restyle the app');
  await runner.sees(/Passed with \d+ heals/);
  await runner.sees('0 AI calls');
  await runner.run('Break the app');
  await runner.sees(/After Place order, the page does not show the text that step 13 typed/);
});

runnerTest('a flow whose later page refuses a frame is offered a window', async (runner) => {
  await runner.open(noteFlow({ steps: noteSteps().toSpliced(1, 0, step('private', 'goto', { url: '/unframed/' })) }));
  await runner.run();
  await runner.run('Run in a window');
  assert.deepEqual([...new Set(await runner.marks())], ['passed']);
});
