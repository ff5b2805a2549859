// The checks after each step.
import assert from 'node:assert/strict';
import { until } from '../support/until.mjs';
import { noteFlow, noteSteps, runnerTest, site, step, targets } from './support/runner-page.mjs';

const run = (runner, flow = noteFlow(), options = {}) =>
  runner.page.evaluate((args) => heal.run(...args), [flow, options]);
const resultsOf = ({ steps }, name) => steps.flatMap(({ checks = [] }) => checks).filter(({ check }) => check === name);
const found = (result, name) => resultsOf(result, name).filter(({ status }) => status !== 'passed');

async function setLevel(runner, check, level) {
  await runner.go('/settings');
  await runner.choose(check, level);
}

runnerTest(
  'console errors and failed requests warn, fail or are left alone, and nothing heavy loads',
  async (runner) => {
    site.app = { log: 'Out of ink', status: 503 };
    await runner.go();
    const flow = noteFlow({ steps: noteSteps().map((one) => ({ ...one, errors: [{ request: '/save' }] })) });
    const warned = await run(runner, flow);
    assert.equal(warned.status, 'passed');
    assert.deepEqual(found(warned, 'console'), [{ check: 'console', status: 'warned', details: ['Out of ink'] }]);
    assert.match(found(warned, 'network')[0].details[0], /^POST .*\/save: 503$/);

    await setLevel(runner, 'Console errors', 'Off');
    await setLevel(runner, 'Failed requests', 'Fail');
    const failed = await run(runner, flow);
    assert.equal(failed.steps.find(({ problem }) => problem).problem.code, 'check-failed');
    assert.deepEqual(resultsOf(failed, 'console'), []);
    assert.deepEqual(
      site.requested.filter((path) => /axe|visual|player|diff/.test(path)),
      [],
    );
  },
);

runnerTest('the accessibility check finds a violation once, and says when it could not run', async (runner) => {
  site.app.unlabelled = true;
  await setLevel(runner, 'Accessibility', 'Warn');
  const flow = noteFlow({ steps: noteSteps().slice(0, 2) });
  const [first, second] = resultsOf(await run(runner, flow), 'accessibility');
  assert.ok(
    first.details.some((detail) => /^label: .*#bare/.test(detail)),
    first.details.join(),
  );
  assert.deepEqual([first.repeated, second.status, second.repeated], [undefined, 'warned', true]);

  // Another page with the same fault has it too, and a run that is set to fail on it shows both.
  await setLevel(runner, 'Accessibility', 'Fail');
  const twoPages = noteFlow({ steps: [noteSteps()[0], step('next', 'goto', { url: '/app/next' })] });
  const both = resultsOf(await run(runner, twoPages), 'accessibility');
  assert.deepEqual(
    both.map(({ status }) => status),
    ['failed', 'failed'],
  );
  await setLevel(runner, 'Accessibility', 'Warn');

  await runner.page.route('**/heal-axe.js', (route) => route.abort());
  const [skipped] = resultsOf(await run(runner, flow), 'accessibility');
  assert.equal(skipped.status, 'skipped');
  assert.match(skipped.details[0], /heal-axe.js could not be loaded/);
});

runnerTest('the visual check compares with an approved baseline, in a worker, outside its masks', async (runner) => {
  const flow = noteFlow({ steps: noteSteps().slice(0, 1) });
  const verdict = async () => resultsOf(await run(runner, flow), 'visual')[0].status;
  await runner.go('/settings');
  await runner.set('Pixels that may differ', '0');
  await runner.set('Masks', '#clock');
  await runner.choose('Visual difference', 'Fail');
  site.app.clock = '10:00';
  assert.equal(await verdict(), 'failed');
  await runner.sees(/no approved baseline yet. Approve/);
  await runner.link('Report').click();
  await runner.press('Approve all');
  await runner.button('Approve all').waitFor({ state: 'detached' });

  site.app.clock = '23:59';
  assert.equal(await verdict(), 'passed');
  assert.ok(runner.page.workers().some((worker) => worker.url().endsWith('heal-diff-worker.js')));
  site.app.heading = 'Something else';
  await runner.page.getByText('Passed').first().waitFor();
  assert.equal(await verdict(), 'failed');

  await runner.link('Report').click();
  const drawn = new Set(['']);
  for (const view of ['Difference', 'Before', 'After']) {
    await runner.choose('Screenshot', view);
    const read = () =>
      runner.page.locator('canvas').evaluate((canvas) => (canvas.width === 1280 ? canvas.toDataURL() : ''));
    await until(async () => !drawn.has(await read()));
    drawn.add(await read());
  }
  await runner.press('Approve as baseline');
  await runner.press('Take the approval back');
  await runner.button('Approve as baseline').waitFor();
  assert.equal(await verdict(), 'failed');
  await runner.link('Report').click();
  await runner.press('Approve as baseline');
  await runner.button('Take the approval back').waitFor();
  assert.equal(await verdict(), 'passed');
});

runnerTest('a secret in a plain field is in no screenshot', async (runner) => {
  await setLevel(runner, 'Visual difference', 'Warn');
  const steps = [noteSteps()[0], step('card', 'fill', { text: '${card}', target: targets.Title })];
  const screenshotWith = async (card, secrets) => {
    await run(runner, noteFlow({ secrets, steps }), { variables: { card } });
    await runner.link('Report').click();
    await runner.choose('View', 'Screenshot');
    return runner.page.locator('canvas[width="1280"]').evaluate((canvas) => canvas.toDataURL());
  };
  assert.ok((await screenshotWith('marker', [])) !== (await screenshotWith('another', [])));
  assert.ok((await screenshotWith('marker', ['card'])) === (await screenshotWith('another', ['card'])));
});
