// A small job in each framework's dev server, set up as docs/ci.md says. It is recorded with real input, and replayed in the runner
// page and with `heal run`. A replay is right if it passes and the server holds the note. Where the set-up changes the project,
// its production build must hold nothing of Heal.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { cli, withPage } from './back-end.mjs';
import { launch } from './drive.mjs';
import { chosen, healBin, save, sdkFolder } from './options.mjs';
import { freePort, install, start, throughHealStart } from './whole-host.mjs';

const NAMES = ['angular', 'next', 'nuxt', 'sveltekit'];
const HUMAN_PAUSE_MS = 700;

let notes = [];
const store = createServer(async (request, response) => {
  if (request.method === 'POST') notes.push((await json(request)).title);
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(notes));
});
await once(store.listen(await freePort(), '127.0.0.1'), 'listening');
const env = { NOTES_URL: `http://127.0.0.1:${store.address().port}`, NEXT_TELEMETRY_DISABLED: '1' };

async function job(page, { signsIn }) {
  const actions = [
    () => signsIn && page.getByRole('button', { name: 'Sign in' }).click(),
    () => page.getByLabel('Title').pressSequentially('Buy milk', { delay: 40 }),
    () => page.getByRole('button', { name: 'Add', exact: true }).click(),
    () => page.getByRole('listitem').getByText('Buy milk').first().waitFor(),
    () => page.getByRole('link', { name: 'About' }).click(),
    () => page.getByRole('heading', { name: 'About the notes' }).waitFor(),
  ];
  for (const act of actions) {
    await page.waitForLoadState('networkidle');
    await page.waitForTimeout(HUMAN_PAUSE_MS);
    await act();
  }
}

async function recordAndReplay(browser, app, runner, origin, folder) {
  const open = (use) => withPage(browser, (page) => (page.setDefaultTimeout(60_000), (notes = []), use(page)));
  const home = new URL('/', runner).href;
  // A dev server compiles each page at its first visit, and may reload it.
  await open((page) => page.goto(home).then(() => job(page, app))).catch(() => undefined);
  const flow = await open(async (page) => {
    await page.goto(home);
    await page.evaluate(() => heal.record.start({ name: 'Add a note' }));
    await job(page, app);
    return page.evaluate(() => heal.record.stop());
  });
  const verdict = (status, why) =>
    status === 'passed' && String(notes) === 'Buy milk' ? 'right' : `${status}: ${why}`;
  const run = await open((page) => page.goto(runner).then(() => page.evaluate((flow) => heal.run(flow), flow)));
  const inPage = verdict(run.status, JSON.stringify(run.steps.find(({ problem }) => problem)));
  writeFileSync(join(folder, 'job.flow.json'), JSON.stringify(flow));
  notes = [];
  const { status, why } = await cli(folder, ['run', 'job.flow.json', '--base-url', origin]);
  const hasOutcome = flow.steps.some(({ outcome }) => outcome?.writes?.some(({ sends }) => sends));
  return { inPage, inCli: verdict(status, why), hasOutcome, isCaptured: run.steps.some(({ picture }) => picture) };
}

function isBuildClean(home, project, { command: [program, ...flags], output }) {
  execFileSync('node', [join(home, 'node_modules', program), ...flags], { cwd: project, stdio: 'ignore' });
  const paths = readdirSync(join(project, output), { recursive: true }).map((name) => join(project, output, name));
  const files = paths.filter((path) => statSync(path).isFile());
  return files.length > 0 && !files.some((path) => /__heal|heal-(sdk|runner)/.test(readFileSync(path, 'utf8')));
}

const browser = await launch();
const figures = { frameworks: 0, right: 0 };
for (const name of chosen(NAMES)) {
  const { default: app } = await import(`./frameworks/${name}.mjs`);
  const release = { version: 'dev', npm: app.npm };
  const home = install(name, release);
  const project = join(home, 'project');
  rmSync(project, { recursive: true, force: true });
  const files = app.files(pathToFileURL(join(sdkFolder, 'esm/host/plugins/vite.js')).href);
  for (const [file, text] of Object.entries({ ...files, 'package.json': '{ "type": "module" }' })) {
    mkdirSync(dirname(join(project, file)), { recursive: true });
    writeFileSync(join(project, file), text);
  }
  const serve = ({ port, spawn }) => {
    const [program, ...flags] = app.dev(port);
    spawn('node', [join(home, 'node_modules', program), ...flags], env, project);
  };
  const server = await start(name, { releases: { release }, path: '/', start: serve }, 'release');
  const measure = (runner) => recordAndReplay(browser, app, runner, server.origin, server.data);
  const result = await (
    app.hasPlugin
      ? measure(`${server.origin}/__heal/`)
      : throughHealStart(healBin(), server.origin, server.data, measure)
  )
    .catch(({ message }) => ({ error: message }))
    .finally(server.stop);
  if (app.build) result.isBuildClean = isBuildClean(home, project, app.build);
  console.log(name, JSON.stringify(result));
  figures.frameworks++;
  figures.right += Object.values(result).every((value) => value === true || value === 'right');
}
await browser.close();
store.close();
console.log(JSON.stringify(figures));
save(figures);
