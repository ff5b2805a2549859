// A hand-written Playwright suite, healed in place. Each app's steps become a test with its old selectors as locators.
//   plain     passes after the upgrade without Heal
//   learned   passes on the old version with `healLocators` on
//   healed    then passes after the upgrade; where a control is gone, it fails with the earlier steps done
//   fixed     after `heal fix`, the rewritten test passes on the new version without Heal
//   false pass  a test passed, and the app is not in the state that the steps lead to
//   overhead  the time of the steps on the old version, fingerprints already stored, as a share of plain Playwright's
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { browserOptions } from './drive.mjs';
import { chosen, healBin, save, sdkFolder, verbose } from './options.mjs';
import { listApps, serve } from './serve.mjs';

const PROJECT = dirname(sdkFolder);
const PAUSE_MS = 300;
const quote = JSON.stringify;

function line({ do: action, old, value, to }) {
  const locator = `page.locator(${quote(old)})`;
  if (action === 'drag') return `${locator}.dragTo(page.locator(${quote(to.old)}), { steps: 12 })`;
  return `${locator}.${action === 'select' ? 'pressSequentially' : action}(${value === undefined ? '' : quote(value)})`;
}

const specOf = ({ steps }) => `import { writeFileSync } from 'node:fs';
import { test } from 'heal-sdk/playwright';

let ms;
test.afterEach(async ({ page }) => {
  const reached = await page.waitForFunction(process.env.OUTCOME, null, { timeout: 3000 }).then(() => true, () => false);
  writeFileSync('result.json', JSON.stringify({ reached, ms }));
});

test('job', async ({ page }) => {
  await page.goto(process.env.START);
  const started = performance.now();
${steps.map((step) => `  await ${line(step)};\n  await page.waitForTimeout(${PAUSE_MS});`).join('\n')}
  ms = performance.now() - started - ${steps.length * PAUSE_MS};
});
`;

function scaffold(flow) {
  const folder = mkdtempSync(join(tmpdir(), 'heal-suites-'));
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(PROJECT, join(folder, 'node_modules/heal-sdk'));
  symlinkSync(join(PROJECT, 'node_modules/@playwright'), join(folder, 'node_modules/@playwright'));
  const use = {
    launchOptions: browserOptions(),
    viewport: { width: 1280, height: 900 },
    locale: 'en-US',
    timezoneId: 'UTC',
    actionTimeout: 8000,
  };
  writeFileSync(
    join(folder, 'playwright.config.mjs'),
    `export default { timeout: 120000, use: { ...${quote(use)}, healLocators: !!process.env.HEAL } };`,
  );
  writeFileSync(join(folder, 'job.spec.mjs'), specOf(flow));
  return folder;
}

const node = (cwd, args, env) =>
  new Promise((done) =>
    execFile('node', args, { cwd, env: { ...process.env, CI: '', ...env } }, (error, out, err) =>
      done({ passed: !error, output: out + err }),
    ),
  );

const figures = { apps: 0, plain: 0, learned: 0, healed: 0, fixable: 0, fixed: 0, falsePasses: 0 };
const times = { plain: 0, heal: 0 };
for (const app of chosen(listApps())) {
  const site = await serve({ app });
  const folder = scaffold(site.flow);
  const [spec, result] = ['job.spec.mjs', 'result.json'].map((name) => join(folder, name));
  const isGone = site.flow.steps.some((step) => step.new === null);

  async function run(version, heal) {
    site.setVersion(version);
    rmSync(result, { force: true });
    const env = { START: site.url, OUTCOME: site.flow.outcome[version], HEAL: heal ? '1' : '' };
    const { passed, output } = await node(folder, ['node_modules/@playwright/test/cli.js', 'test'], env);
    const { reached, ms } = existsSync(result) ? JSON.parse(readFileSync(result)) : {};
    const mustFail = isGone && version === 'new';
    if (heal && passed && (mustFail || !reached)) figures.falsePasses++;
    if (verbose && !passed) console.log(output);
    return { ok: !!reached && passed !== mustFail, ms };
  }

  const [before, plain] = [await run('old', false), await run('new', false)];
  const [learned, again, healed] = [await run('old', true), await run('old', true), await run('new', true)];
  let fixed = false;
  if (healed.ok && !plain.ok && !isGone) {
    await node(folder, [healBin(), 'fix']);
    writeFileSync(spec, readFileSync(spec, 'utf8').replace('heal-sdk/playwright', '@playwright/test'));
    fixed = (await run('new', false)).ok;
    figures.fixable++;
  }
  if (before.ok && again.ok) {
    times.plain += before.ms;
    times.heal += again.ms;
  }
  for (const [name, value] of Object.entries({
    apps: true,
    plain: plain.ok,
    learned: learned.ok,
    healed: healed.ok,
    fixed,
  }))
    figures[name] += value;
  console.log(`${app.padEnd(15)} plain: ${plain.ok}, learned: ${learned.ok}, healed: ${healed.ok}, fixed: ${fixed}`);
  await site.close();
  rmSync(folder, { recursive: true });
}
figures.overhead = times.plain ? +(times.heal / times.plain).toFixed(2) : null;
console.log(JSON.stringify(figures));
save(figures);
