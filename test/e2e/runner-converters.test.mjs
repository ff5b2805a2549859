import assert from 'node:assert/strict';
import { sideProject } from '../support/selenium.mjs';
import { noteFlow, runnerTest, site } from './support/runner-page.mjs';

runnerTest(
  'a Selenium IDE project is opened, lists what it lacks, and gains fingerprints by running',
  async (runner) => {
    const rows = [
      ['open', '/app/'],
      ['type', 'name=title', 'Milk'],
      ['click', 'id=save'],
      ['assertText', 'css=output', 'Saved Milk'],
    ];
    await runner.go('/flows');
    await runner.chooseFiles('Open files', {
      'a.side': JSON.stringify(sideProject({ Note: rows, Odd: [['frobnicate']] })),
    });
    await runner.sees('"Odd", step 1: frobnicate could not be imported');
    await runner.press('OK');
    await runner.link('Note').click();
    const address = runner.page.url();
    await runner.run();
    assert.deepEqual(site.saved, [{ title: 'Milk', pin: '' }]);
    await runner.page.goto(address);
    assert.equal((await runner.exported()).steps[2].args.target.fingerprint.name, 'Save note');
  },
);

runnerTest('a flow is exported in each format, and its recording is opened again', async (runner) => {
  await runner.open(noteFlow());
  const address = runner.page.url();
  await runner.run();
  await runner.page.goto(address);
  const exported = (label) => runner.download(() => runner.menu('Export', label));
  assert.match(await exported('Playwright Test (.spec.ts)'), /getByRole\('button', \{ name: 'Save note'/);
  assert.match(await exported('pytest (.py)'), new RegExp(`"BASE_URL", "${site.origin}"`));
  assert.equal((await exported('Markdown')).match(/!\[Step \d\]\(data:image\/png/g).length, 4);
  const recording = await exported('Chrome Recorder');
  assert.match(await exported('pytest, with the healer'), /selectors\.register/);
  await runner.press('OK');

  await runner.go('/flows');
  await runner.chooseFiles('Open files', { 'note.json': recording });
  await runner.sees('Opened 1 flow');
});
