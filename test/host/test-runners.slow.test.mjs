// Flows under other test runners, from the build. The packed package has tests of its own.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { findBrowser, QUIET_ARGS } from '../../scripts/built/browser.mjs';
import { project, start } from './support/cli.mjs';
import { flowOf, takeTargets } from './support/flows.mjs';
import { openReport } from './support/report.mjs';
import { ROOT, sendPage, startSite } from './support/site.mjs';

const notePage = (id, words) => `<h1>Note</h1><button id=${id}>${words}</button><button>Delete</button>`;
const site = await startSite({
  '/note': notePage('save', 'Save the note'),
  '/noisy': '<script>console.error("Oh")</script>',
  '/app/me': ({ headers }, response) =>
    sendPage(response, `<title>${headers.cookie ?? 'nobody'}</title>`, { 'set-cookie': 'id=7; HttpOnly' }),
});
const { Save } = await takeTargets(`${site.origin}/note`, { Save: '#save' });
site.pages['/note'] = notePage('store', 'Save note');

const signIn = [
  ['goto', { url: '/app/me' }],
  ['assertTitle', { title: '${guest}' }, { timeout: 500 }],
  ['reload'],
  ['assertTitle', { title: 'id=7' }, { timeout: 500 }],
];
const files = {
  'heal.config.json': JSON.stringify({
    healing: 'strict',
    checks: { console: 'fail' },
    environment: 'test',
    environments: [{ name: 'test', variables: { guest: 'nobody' } }],
  }),
  'flows/a.flow.json': flowOf(signIn, { name: 'First', data: { rows: [{ n: '1' }, { n: '2' }] } }),
  'flows/b.flow.json': flowOf(signIn, { name: 'Second' }),
  'flows/c.flow.json': flowOf(
    [
      ['goto', { url: '/note' }],
      ['click', { target: Save }],
    ],
    { name: 'Heals' },
  ),
  'flows/d.flow.json': flowOf([['goto', { url: '/noisy' }]], { name: 'Noisy' }),
  'flows/e.flow.json': flowOf([signIn[0], signIn[3]], {
    name: 'In a session',
    needs: 'b.flow.json',
    data: { rows: [{ n: '1' }, { n: '2' }] },
  }),
  'empty/notes.txt': '',
};
const plugin = (name) => JSON.stringify(import.meta.resolve(`heal-sdk/${name}`));
const node = ({ folder }, program, ...args) =>
  start(process.execPath, [join(ROOT, 'node_modules', program), ...args], { cwd: folder }).done;

async function assertReport(folder, count) {
  const page = await openReport(folder.path('heal-results/report.html'));
  await page.sees(count);
  await page.getByLabel('Results', { exact: true }).getByRole('link', { name: 'Heals' }).click();
  await page.locator('heal-player').frameLocator('iframe').getByText('Save note').waitFor();
  assert.deepEqual(page.problems, []);
}

test("web-test-runner follows the settings, and starts each flow without the last one's session", async () => {
  const launchOptions = { executablePath: findBrowser(), args: [...QUIET_ARGS, '--no-sandbox'] };
  const config = (flows) => `import { chromeLauncher } from '@web/test-runner';
    import { flowTests } from ${plugin('web-test-runner')};
    export default { ...flowTests({ app: '${site.origin}', flows: '${flows}' }), browserStartTimeout: 120000,
      testsStartTimeout: 120000, browsers: [chromeLauncher(${JSON.stringify({ launchOptions })})] };`;
  const folder = project({ ...files, 'a.mjs': config('flows'), 'b.mjs': config('empty') }, join(ROOT, 'tmp'));
  const { output } = await node(folder, '@web/test-runner/dist/bin.js', '--config', 'a.mjs');
  assert.match(output, /Heals[^]*strict[^]*The console check failed[^]*5 passed, 2 failed/i, output);
  assert.match(
    output,
    /Step 2: Click Save[^]*Screenshot: heal-results\/\S+failure.png[^]*Report: heal-results\/report.html/,
  );
  await assertReport(folder, 'Failed 2');
  const empty = await node(folder, '@web/test-runner/dist/bin.js', '--config', 'b.mjs');
  assert.deepEqual([empty.code, /There is no flow/.test(empty.output)], [1, true]);
});

test('Playwright Test follows the settings, and fails on a folder without flows', async () => {
  const use = { baseURL: site.origin, launchOptions: { executablePath: findBrowser(), args: QUIET_ARGS } };
  const spec = (flows) => `import { flowsIn, test } from ${plugin('playwright')};
    test('another', () => {});
    for (const flow of flowsIn('${flows}')) test(flow.title, ({ heal }) => heal.run(flow));`;
  const reporter = [['line'], [fileURLToPath(import.meta.resolve('heal-sdk/playwright/reporter'))]];
  const config = `export default ${JSON.stringify({ use, timeout: 120_000, workers: 1, outputDir: 'results', reporter })}`;
  const specs = { 'playwright.config.mjs': config, 'a.spec.mjs': spec('flows'), 'b.spec.mjs': spec('empty') };
  const folder = project({ ...files, ...specs }, join(ROOT, 'tmp'));
  const { output } = await node(folder, '@playwright/test/cli.js', 'test', 'a.spec');
  assert.match(output, /2 failed\s+.*Heals.*\s+.*Noisy.*\s+6 passed/, output);
  await assertReport(folder, 'Failed 2');
  const empty = await node(folder, '@playwright/test/cli.js', 'test', 'b.spec');
  assert.deepEqual([empty.code, /There is no flow/.test(empty.output)], [1, true]);
});

test('a heal under web-test-runner names its step and the new text, and can be kept', async () => {
  const launchOptions = { executablePath: findBrowser(), args: [...QUIET_ARGS, '--no-sandbox'] };
  const config = `import { chromeLauncher } from '@web/test-runner';
    import { flowTests } from ${plugin('web-test-runner')};
    export default { ...flowTests({ app: '${site.origin}', flows: 'flows' }), browserStartTimeout: 120000,
      testsStartTimeout: 120000, browsers: [chromeLauncher(${JSON.stringify({ launchOptions })})] };`;
  const folder = project({ 'flows/c.flow.json': files['flows/c.flow.json'], 'a.mjs': config }, join(ROOT, 'tmp'));
  const { code, output } = await node(folder, '@web/test-runner/dist/bin.js', '--config', 'a.mjs');
  assert.equal(code, 0, output);
  assert.match(output, /Healed step 2: Save now says "Save note"[^]*heal review/);
  const server = folder.start(['review', '--no-open']);
  try {
    const page = await openReport((await server.sees(/http:\S+/))[0]);
    await page.press('Approve');
    await server.sees(/Wrote flows\/c.flow.json/);
  } finally {
    server.kill();
  }
  assert.equal(folder.readFlow('flows/c.flow.json').steps[1].args.target.fingerprint.name, 'Save note');
});
