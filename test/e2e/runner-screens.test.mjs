// What holds for every screen.
import assert from 'node:assert/strict';
import axe from 'axe-core';
import { noteFlow, noteSteps, runnerTest, site } from './support/runner-page.mjs';

const SCREENS = { '/': 'Dashboard', '/flows': 'Flows', '/runs': 'Runs', '/heals': 'Heals', '/settings': 'Settings' };

/** Calls `look` on each screen, empty and filled, and on each kind of overlay. */
async function tour(runner, look) {
  const { page } = runner;
  const visit = async (route) => {
    await runner.go(route);
    await page.getByRole('status', { name: 'Loading' }).waitFor({ state: 'detached' });
    if (SCREENS[route]) await page.getByRole('heading', { level: 1, name: SCREENS[route] }).waitFor();
    await look(route);
  };
  for (const route of ['/', '/flows', '/heals', '/record', '/install']) await visit(route);

  await runner.open(
    noteFlow({ tags: ['smoke'], suite: 'Notes' }),
    noteFlow({ id: 'bad', name: 'Bad', steps: noteSteps().toSpliced(2, 1) }),
  );
  site.app.changed = true;
  await runner.link('Save a note').click();
  await runner.menu('More for this flow', 'Step through');
  await runner.sees('Paused before step 1');
  await look('paused');
  await runner.press('Resume');
  await runner.finished();
  await look('healed');
  await runner.link('Flows').click();
  await runner.run('Run Bad');
  await look('failed');
  await runner.link('Report').click();
  await runner.sees('at step 3');
  await look('report');
  for (const route of Object.keys(SCREENS)) await visit(route);

  await runner.go('/flows/note');
  await runner.press(/^Click Save/);
  await runner.text('More options').click();
  await runner.press('More for step 1');
  await look('flow');
  await page.getByRole('menuitem', { name: 'Add a step after' }).click();
  await runner.field('Search commands').waitFor();
  await look('palette');
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

runnerTest('no screen has an axe violation, in either theme', async (runner) => {
  const { page } = runner;
  const violations = [];
  await tour(runner, async (screen) => {
    if (!(await page.evaluate(() => !!window.axe))) await page.evaluate(axe.source);
    for (const [colorScheme, options] of [
      ['light', {}],
      ['dark', { runOnly: ['color-contrast'] }],
    ]) {
      await page.emulateMedia({ colorScheme });
      // Frames hold the app under test, which is not ours to judge.
      const results = await page.evaluate(
        (more) => window.axe.run({ iframes: false, resultTypes: ['violations'], ...more }),
        options,
      );
      for (const { id, nodes } of results.violations)
        violations.push(`${screen}, ${colorScheme}: ${id} at ${nodes[0].html}`);
    }
  });
  assert.deepEqual(violations, []);
});

runnerTest(
  'no screen breaks a strict content security policy, and pictures say that they cannot be drawn',
  async (runner) => {
    site.headers = { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" };
    const violations = [];
    await runner.page.exposeFunction('report', (text) => violations.push(text));
    await runner.page.addInitScript(() =>
      addEventListener(
        'securitypolicyviolation',
        (event) => window.report(`${event.violatedDirective} ${event.blockedURI} ${event.sample}`),
        true,
      ),
    );
    await tour(runner, async (screen) => screen === 'report' && (await runner.sees('forbids inline styles')));
    assert.deepEqual(violations, []);
  },
);

runnerTest('the page works on plain http with none of its lazy parts', async (runner) => {
  const { page } = runner;
  await page.route('http://staging.test/**', async (route) => {
    const { pathname } = new URL(route.request().url());
    if (/heal-(?!runner)[\w-]+\.js$/.test(pathname)) return route.abort();
    await route.fulfill({ response: await route.fetch({ url: site.origin + pathname }) });
  });
  await page.goto('http://staging.test/heal/heal-runner.html#/settings');
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await runner.sees('Browsers do not offer it on plain http');
  await runner.choose('Visual difference', 'Warn');
  const run = await page.evaluate((flow) => heal.run(flow), noteFlow());
  assert.equal(run.status, 'passed');
  assert.match(run.steps[0].checks.at(-1).details[0], /could not run.*heal-visual\.js/);
  await runner.link('Report').click();
  await runner.sees('Could not load heal-player.js');
  await runner.link('Save a note').click();
  assert.match(await runner.download(() => runner.menu('Export', 'pytest (.py)')), /def test_save_a_note/);
});

runnerTest('loading the script a second time leaves one working page', async (runner) => {
  await runner.go('/flows');
  await runner.page.addScriptTag({ url: '/heal/heal-runner.js' });
  assert.equal(await runner.page.locator('heal-runner').count(), 1);
  assert.equal((await runner.page.evaluate((flow) => heal.run(flow), noteFlow())).status, 'passed');
  await runner.link('Report').waitFor();
});
