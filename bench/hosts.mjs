// Does a recording give the same verdict outside the runner page? Each app's flow is recorded once on its old version,
// and then run by the real commands: `heal run`, and each export under its own test runner. The app's pages report
// their presses and their outcome to the server, and recording.mjs defines the verdicts.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launch } from './drive.mjs';
import { playwrightConfig, PLAYWRIGHT_TEST, QUIET_ARGS, secretsInEnvironment } from './exported.mjs';
import { chosen, healBin, hostNames, keepFolder, save, SDK_MOUNT, sdkFolder, verbose } from './options.mjs';
import { judge, record, trueTrail, withPage } from './recording.mjs';
import { listApps, serve } from './serve.mjs';
import { witnessTag } from './trail.mjs';

const { HEAL_TEST_PYTHON } = process.env;

const heal = (words) => [process.execPath, healBin(), ...words.split(' ')];
const exportTo = (format) => heal(`export app.flow.json --out . --to ${format}`);
const playwright = [process.execPath, ...PLAYWRIGHT_TEST];
const pytest = [HEAL_TEST_PYTHON, '-m', 'pytest', '-q', '--tb=short'];
const [OLD, BOTH] = [['old'], ['old', 'new']];

/** The last command is the run. */
const HOSTS = {
  run: { versions: BOTH, commands: [heal('run app.flow.json --json run.json')] },
  playwright: { versions: BOTH, commands: [exportTo('playwright'), playwright] },
  'playwright-healer': { versions: BOTH, commands: [exportTo('playwright --with-healer'), playwright] },
  ...(HEAL_TEST_PYTHON && { pytest: { versions: OLD, commands: [exportTo('pytest'), pytest] } }),
  recorder: {
    versions: OLD,
    commands: [exportTo('chrome-recorder'), heal('import app.recording.json --out again'), heal('run again')],
  },
};
const unknown = hostNames?.find((name) => !HOSTS[name]);
if (unknown) throw new Error(`--hosts takes ${Object.keys(HOSTS).join(', ')}. pytest needs HEAL_TEST_PYTHON.`);

// Inside the checkout, so that the exported tests find Playwright.
mkdirSync(join(sdkFolder, '../tmp'), { recursive: true });
const scratch = mkdtempSync(join(sdkFolder, '../tmp/bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

function projectFor(flow, baseURL) {
  const folder = mkdtempSync(join(scratch, 'run-'));
  // The browser closes after the last step, and the app must have time to report.
  const steps = [...flow.steps, { id: 'linger', command: 'wait', args: { seconds: 2 } }];
  const files = {
    'app.flow.json': JSON.stringify({ ...flow, name: 'app', steps }),
    'playwright.config.mjs': playwrightConfig(baseURL),
    'conftest.py': `from functools import partialmethod
from playwright.sync_api import BrowserType
BrowserType.launch = partialmethod(BrowserType.launch, args=${JSON.stringify(QUIET_ARGS)})`,
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

async function runOn({ commands }, { origin }, { flow, secrets }) {
  const cwd = projectFor(flow, origin);
  const env = { ...process.env, BASE_URL: origin, HEAL_BASE_URL: origin, ...secretsInEnvironment(secrets) };
  for (const [program, ...args] of commands) {
    const failure = await new Promise((done) =>
      execFile(program, args, { cwd, env }, (error, output) => done(error && output + error.message)),
    );
    if (failure && verbose) console.log(failure.replace(/^/gm, '    '));
    if (failure) return { passed: false, heals: 0 };
  }
  const report = join(cwd, 'run.json');
  const steps = existsSync(report) ? JSON.parse(readFileSync(report, 'utf8')).runs[0].steps : [];
  return { passed: true, heals: steps.filter(({ status }) => status === 'healed').length };
}

/** The recording, and what a person touches on each version. */
async function prepare(app, site) {
  const file = join(keepFolder ?? scratch, `${app}.json`);
  if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'));
  const browser = await launch();
  try {
    const prepared = { ...(await withPage(browser, (page) => record(page, site))), truth: {} };
    for (const version of BOTH)
      prepared.truth[version] = await withPage(browser, (page) => trueTrail(page, site, version));
    writeFileSync(file, JSON.stringify(prepared));
    return prepared;
  } finally {
    await browser.close();
  }
}

if (keepFolder) mkdirSync(keepFolder, { recursive: true });
const figures = {};
for (const app of chosen(listApps())) {
  let reports = [];
  const api = { 'POST /witness': (body) => reports.push(JSON.parse(body)) };
  const site = await serve({ app, mounts: SDK_MOUNT, api });
  const recording = await prepare(app, site);
  for (const name of hostNames ?? Object.keys(HOSTS)) {
    for (const version of HOSTS[name].versions) {
      reports = [];
      site.setVersion(version);
      site.setInject(witnessTag(site.flow.outcome[version]));
      const { passed, heals } = await runOn(HOSTS[name], site, recording);
      const seen = { passed, reached: reports.at(-1)?.reached, presses: reports.flatMap(({ presses }) => presses) };
      const { verdict, strays } = judge(site, version, recording.truth[version], seen);
      const label = `${name}, ${version}`;
      console.log(
        `${app.padEnd(15)} ${label.padEnd(23)} ${verdict}, ${strays} strays${heals ? `, ${heals} heals` : ''}`,
      );
      const sums = (figures[label] ??= { passed: 0, refused: 0, 'false pass': 0, strays: 0 });
      sums[verdict]++;
      sums.strays += strays;
    }
  }
  await site.close();
}
console.table(figures);
save(figures);
