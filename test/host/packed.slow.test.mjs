// The package as a user gets it: packed, and installed in a project outside the checkout.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import sirv from 'sirv';
import { findBrowser, QUIET_ARGS } from '../../scripts/built/browser.mjs';
import { healCommandsIn, sampleIn, tokensOf } from '../docs/markdown.mjs';
import { HEAL, project, start, until } from './support/cli.mjs';
import { at, browser, failuresOf, flowOf } from './support/flows.mjs';
import { startAgent } from './support/mcp.mjs';
import { REFERENCE_PASSWORD, referenceFlow } from './support/reference-flow.mjs';
import { sideProject } from '../support/selenium.mjs';
import { ROOT, startSite } from './support/site.mjs';

const DOCS_APP = 'http://localhost:3000';

const user = project();
const site = await startSite();
const env = {
  CHROME_PATH: findBrowser(),
  HEAL_SECRET_PASSWORD: REFERENCE_PASSWORD,
  HEAL_BASE_URL: site.origin,
  NO_COLOR: '1',
};
/** Through a shell, since on Windows npm is a batch file. */
const shell = (command) => start(command, [], { cwd: user.folder, env, shell: true }).done;
const manifestOf = (...folder) => JSON.parse(readFileSync(join(ROOT, ...folder, 'package.json')));
/** With HEAL_TEST_PEERS=oldest, the first version in the peer's range. */
const versionOf = (name) =>
  process.env.HEAL_TEST_PEERS === 'oldest'
    ? `${name}@${`${manifestOf().peerDependencies[name].slice(2)}.0.0`.split('.', 3).join('.')}`
    : `${name}@${manifestOf('node_modules', name).version}`;

async function install(...packages) {
  const { code, output } = await shell(
    `npm install --save-dev --save-exact --prefer-offline --no-audit --no-fund ${packages.join(' ')}`,
  );
  assert.equal(code, 0, output);
}

cpSync(join(ROOT, 'examples/web-test-runner'), user.folder, { recursive: true });
await shell(`npm pack --ignore-scripts "${ROOT.slice(0, -1)}"`);
await install(`./${user.list().find((name) => name.endsWith('.tgz'))}`, ...['@web/test-runner', 'vite'].map(versionOf));

user.write('more/reference.flow.json', await referenceFlow(site));
const wrongSteps = [
  ['goto', { url: '/reference/' }],
  ['fill', { text: '${password}', target: at('#name') }],
  ['assertTitle', { title: 'Other' }, { timeout: 100 }],
];
user.write('more/wrong.flow.json', flowOf(wrongSteps, { name: 'Wrong', secrets: ['password'] }));

/** The example's configuration, with a quiet browser. As root it has to bring its own. */
function webTestRunner(source) {
  const launchOptions = { args: [...QUIET_ARGS, '--no-sandbox'] };
  const browsers = process.getuid?.() === 0 ? '' : `browsers: [chromeLauncher(${JSON.stringify({ launchOptions })})]`;
  user.write(
    'ci.config.mjs',
    `import { chromeLauncher } from '@web/test-runner'; ${source}; export default { ...config, browserStartTimeout: 120000, testsStartTimeout: 120000, ${browsers} };`,
  );
  return shell('npm test -- --config ci.config.mjs');
}

const startExampleApp = () => startSite({ '/': user.read('app/index.html'), '/list.js': sirv(user.path('app')) });

async function recordAnItem(page) {
  await page.getByRole('button', { name: 'Record' }).click();
  await page.getByRole('button', { name: 'Finish' }).waitFor();
  await page.getByLabel('Item').pressSequentially('Tea');
  await page.getByRole('button', { name: 'Add' }).click();
}

test('without Playwright, "heal run" says what to install', async () => {
  const { code, output } = await shell('npx heal run flows');
  assert.match(output, /npm install --save-dev playwright-core/);
  assert.equal(code, 2);
});

test('the package holds the licences of what it bundles, and exports none of its inner modules', () => {
  const licences = user.read('node_modules/heal-sdk/dist/third-party-licences.txt');
  for (const notice of [
    /^axe-core .*\nSource.*\nIn: heal-axe.js\n\nMozilla Public License/m,
    /^@rrweb\/record /m,
    /^mitt /m,
  ])
    assert.match(licences, notice);
  const { resolve } = createRequire(user.path('package.json'));
  assert.ok(existsSync(resolve('heal-sdk/dist/heal-sdk.js')));
  assert.throws(() => resolve('heal-sdk/dist/esm/host/files.js'), { code: 'ERR_PACKAGE_PATH_NOT_EXPORTED' });
});

test("the example project's flow passes in web-test-runner", async () => {
  const { code, output } = await webTestRunner("import config from './web-test-runner.config.mjs'");
  assert.match(output, /1 passed, 0 failed/);
  assert.equal(code, 0);
});

test('web-test-runner gives the verdicts of flows against a running app', async () => {
  const sample = sampleIn('docs/ci.md', 'heal-sdk/web-test-runner');
  // Outside the project, and with the signs that mean something in a pattern or a URL.
  const odd = project({ '(shop)/#1 {a,b} [c] 5%.flow.json': flowOf([['goto', { url: '/reference/' }]]) });
  const flows = JSON.stringify(['more', odd.folder]);
  user.write('docs.config.mjs', sample.replace(DOCS_APP, site.origin).replace("'flows'", flows));
  const { code, output } = await webTestRunner("import config from './docs.config.mjs'");
  assert.match(output, /Step 3: Check that the title[^]*2 passed, 1 failed/);
  assert.equal(output.match(/Step 3: /g).length, 1);
  assert.equal(code, 1);
});

test("the script tag's files record and replay from any folder", async () => {
  const sendBuild = sirv(user.path('node_modules/heal-sdk/dist'));
  for (const file of user.list('node_modules/heal-sdk/dist').filter((name) => name.startsWith('heal-'))) {
    site.pages[`/a/b/${file}`] = (request, response) =>
      sendBuild(Object.assign(request, { url: `/${file}` }), response);
  }
  site.pages['/'] = `${user.read('app/index.html')}<script src="/a/b/heal-sdk.js"></script>`;
  site.pages['/list.js'] = sirv(user.path('app'));
  const page = await browser.newPage();
  await page.goto(site.origin);
  await recordAnItem(page);
  const flow = await page.evaluate(() => heal.record.stop());
  await page.goto(`${site.origin}/a/b/heal-runner.html`);
  assert.deepEqual(failuresOf(await page.evaluate((recorded) => heal.run(recorded), flow)), []);
  assert.equal(await page.frames()[1].locator('li').textContent(), 'Tea');
  await page.close();
});

test('the Vite plugin saves a recording in the project, and adds nothing to a build', async () => {
  const sample = sampleIn('docs/ci.md', 'heal-sdk/vite').replace("'flows'", "'tests'");
  user.write('vite.config.js', sample.replace('plugins:', "root: 'app', base: '/shop/', plugins:"));
  const vite = (...args) =>
    start(process.execPath, ['node_modules/vite/bin/vite.js', ...args], { cwd: user.folder, env });
  const server = vite('--host', '127.0.0.1', '--port', '24600');
  const page = await browser.newPage();
  try {
    await page.goto((await server.sees(/http:\S+shop\/(?=[^]*Heal:)/))[0]);
    assert.equal(await page.locator('script[src$="heal-sdk.js"]').getAttribute('data-ui'), null);
    await recordAnItem(page);
    await page.getByRole('button', { name: 'Finish' }).click();
    await until(() => existsSync(user.path('app/tests/shopping-list.flow.json')));
    assert.match(user.read('app/tests/shopping-list.flow.json'), /"text": "Tea"/);
  } finally {
    server.kill();
    await Promise.all([page.close(), server.done]);
  }
  assert.equal((await vite('build').done).code, 0);
  assert.doesNotMatch(user.read('app/dist/index.html') + user.list('app/dist'), /heal/);
});

test('with Playwright installed, the command runs, exports and imports', async () => {
  await install(versionOf('@playwright/test'));
  assert.match((await shell('npx heal run more --junit out.xml --html out.html')).output, /1 passed, 1 failed/);
  assert.equal((await shell('npx heal export flows --to playwright --with-healer --out exported')).code, 0);
  assert.equal((await shell('npx heal export flows --to chrome-recorder --out exported')).code, 0);
  assert.match(
    (await shell('npx heal import exported/add-an-item.recording.json --out again')).output,
    /Imported 1 flow/,
  );
  rmSync(user.path('exported'), { recursive: true });
});

test("the docs' commands that come to an end succeed", async () => {
  const app = await startExampleApp();
  const flow = user.read('flows/add-an-item.flow.json');
  const folder = project(
    {
      'flows/add-an-item.flow.json': flow,
      'sign-in.flow.json': flow,
      'shop.side': JSON.stringify(sideProject({ Open: [['open', '/']] })),
      'recording.json': JSON.stringify({ title: 'Visit', steps: [{ type: 'navigate', url: app.origin }] }),
    },
    user.folder,
  );
  const blocks = ['README.md', 'docs/ci.md', 'docs/import-export.md'].flatMap((page) => tokensOf(page, 'code'));
  const commands = healCommandsIn(blocks.filter(({ lang }) => lang === 'sh'))
    .filter(([name]) => ['run', 'import', 'export'].includes(name))
    .map((words) => words.map((word) => word.replace(DOCS_APP, app.origin)));
  assert.ok(commands.length >= 9);
  for (const words of commands) {
    const heal = user.path(join('node_modules/heal-sdk', relative(ROOT, HEAL)));
    const { code, output } = await start(process.execPath, [heal, ...words], { cwd: folder.folder, env }).done;
    assert.equal(code, 0, `heal ${words.join(' ')}\n${output}`);
  }
  rmSync(folder.folder, { recursive: true });
});

test('the tutorial leads from an app to a green run of its workflow', async (t) => {
  const TUTORIAL = 'docs/tutorial.md';
  const app = await startExampleApp();
  const own = project({}, user.folder);
  const blocks = tokensOf(TUTORIAL, 'code').map((block) => ({ text: block.text.replace(/- run: /g, '') }));
  const [record, run, update, inCi, ...others] = healCommandsIn(blocks);
  assert.deepEqual(others, []);
  const heal = (words) => {
    const args = words.map((word) => word.replace(DOCS_APP, app.origin));
    const program = user.path(join('node_modules/heal-sdk', relative(ROOT, HEAL)));
    return start(process.execPath, [program, ...args], { cwd: own.folder, env: { ...env, HEAL_BASE_URL: '' } });
  };
  /** The tutorial's quotation that starts like this. */
  const quoted = (start) => tokensOf(TUTORIAL, 'codespan').find(({ text }) => text.startsWith(start)).text;
  const passes = async (words) => {
    const { code, output } = await heal(words).done;
    assert.ok(code === 0 && /^1 passed.* 0 failed/m.test(output), output);
    return output;
  };

  const packages = sampleIn(TUTORIAL, 'npm install').split(' --save-dev ')[1].split(' ');
  await install(...packages.map((name) => (name.endsWith('.tgz') ? name : versionOf(name))));

  const recorder = heal(record);
  const page = await browser.newPage();
  t.after(() => (recorder.kill(), page.close()));
  await page.goto((await recorder.sees(/http:\S+(?=[^]*Ctrl\+C)/))[0]);
  const tool = (name) => page.getByRole('region', { name: 'Heal recorder' }).getByRole('button', { name, exact: true });
  await tool('Finish').waitFor();
  await page.getByLabel('Item', { exact: true }).pressSequentially(quoted('Tea'));
  await page.getByRole('button', { name: 'Add' }).click();
  await tool('Assert').click();
  await page.locator('body > ul > li').click({ force: true });
  for (const name of ['Text', 'Add', 'Finish']) await tool(name).click();
  await recorder.sees(new RegExp(quoted('Saved ')));
  const { steps } = JSON.parse(own.read(quoted('Saved ').split(' ')[1]));
  assert.deepEqual(
    steps.map(({ command }) => command),
    ['goto', 'fill', 'click', 'assertText'],
  );
  assert.ok((await passes(run)).includes(quoted('1 passed')));

  const [before, after] = sampleIn(TUTORIAL, '<label>').replace(/^[-+]/gm, '').split('\n');
  app.pages['/'] = app.pages['/'].replace(before, after);
  assert.ok((await passes(update)).includes(quoted('Healed')));
  assert.ok(!(await passes(inCi)).includes(quoted('Healed')));
  assert.ok(existsSync(own.path(sampleIn(TUTORIAL, 'upload-artifact').match(/path: (\S+)/)[1], 'report.html')));
  rmSync(own.folder, { recursive: true });
});

test("the docs' set-up for an MCP client starts a server that drives the browser", async () => {
  const agent = await startAgent(user, [], env, JSON.parse(sampleIn('docs/agents.md', 'mcpServers')).mcpServers.heal);
  const app = await startExampleApp();
  assert.match(await agent.call('browser_navigate', { url: app.origin }), /button "Add"/);
  await agent.client.close();
});

/** The example's configuration, with a browser that starts quickly. */
function playwrightTest(flags, use = {}) {
  const more = JSON.stringify({ launchOptions: { executablePath: findBrowser(), args: QUIET_ARGS }, ...use });
  user.write(
    'ci.playwright.config.js',
    `import config from './playwright.config.js'; export default { ...config, use: { ...config.use, ...${more} } };`,
  );
  return shell(`npx playwright test --config ci.playwright.config.js --timeout 120000 ${flags}`);
}

test("the fixture runs flows under Playwright Test's workers, retries and reporters, which get no secret", async () => {
  cpSync(join(ROOT, 'examples/playwright-test'), user.folder, { recursive: true });
  user.write('flows.spec.js', user.read('flows.spec.js').replace("flowsIn('flows')", "flowsIn('more')"));
  user.write(
    'steps.mjs',
    "export default class { onStepBegin(test, result, { category, title }) { if (category === 'pw:api') console.log('CALL', title) } }",
  );
  const { code, output } = await playwrightTest('--workers 2 --retries 1 --reporter line,./steps.mjs');
  assert.match(output, /Step 3: Check that the title[^]*failure\.png[^]*Retry #1[^]*1 failed[^]*1 passed/);
  assert.doesNotMatch(output, /CALL (Type|Insert|Press|Evaluate|Accept)/);
  const texts = user.list('test-results').filter((name) => /\.(md|html|json|txt)$/.test(name));
  for (const text of [output, ...texts.map((name) => user.read(`test-results/${name}`))])
    assert.ok(!text.includes(REFERENCE_PASSWORD));
  assert.equal(code, 1);
});

test("the docs' Playwright tests are shared out among shards, and run in a remote browser", async (t) => {
  // Playwright connects only to a server of its own version.
  const { chromium } = createRequire(user.path('package.json'))('playwright-core');
  const server = await chromium.launchServer({
    executablePath: findBrowser(),
    args: [...QUIET_ARGS],
    host: '127.0.0.1',
  });
  t.after(() => server.close());
  const app = await startExampleApp();
  app.pages['/home'] = '<title>ada</title><a href="/orders">Orders</a>';
  const signIn = [
    ['goto', { url: '/home' }],
    ['assertTitle', { title: '${user}' }],
  ];
  user.write('flows/sign-in.flow.json', flowOf(signIn, { name: 'Sign in', variables: { user: 'ada' } }));
  user.write('flows.spec.js', sampleIn('docs/ci.md', 'heal-sdk/playwright'));
  const use = {
    baseURL: app.origin,
    connectOptions: { wsEndpoint: server.wsEndpoint() },
    launchOptions: { executablePath: 'none here' },
  };

  const passed = [];
  for (const shard of ['1/2', '2/2']) {
    const { code, output } = await playwrightTest(`--shard ${shard} --workers 1 --reporter list`, use);
    assert.equal(code, 0, output);
    passed.push(output.match(/(?<=flows\.spec\.js\S* › )[\w ,]+\w/g));
  }
  assert.deepEqual(passed, [['Add an item', 'Sign in'], ['a flow, then code']]);
  assert.ok(app.requests.includes('/orders'));
});
