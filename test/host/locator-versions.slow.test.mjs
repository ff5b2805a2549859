// Healing locators with the oldest and the newest Playwright that the package allows, installed as a user would.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { findBrowser } from '../../scripts/built/browser.mjs';
import { sampleIn } from '../docs/markdown.mjs';
import { project, start } from './support/cli.mjs';
import { FAILING, HEALING, REFUSING } from './support/locator-cases.mjs';
import { assertCase, locatorProject } from './support/locator-project.mjs';
import { ROOT } from './support/site.mjs';

const { peerDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json')));
const OLDEST = `${peerDependencies['@playwright/test'].replace('>=', '')}.0`;

/** Through a shell, since on Windows npm is a batch file. */
async function succeeds({ folder }, command, env) {
  const { code, output } = await start(command, [], { cwd: folder, env, shell: true }).done;
  assert.equal(code, 0, output);
  return output;
}

const packed = project();
await succeeds(packed, `npm pack --ignore-scripts "${ROOT.slice(0, -1)}"`);
const install = (team, version) =>
  succeeds(team, `npm install --no-audit --no-fund "${packed.path(packed.list()[0])}" @playwright/test@${version}`);

for (const version of [OLDEST, 'latest']) {
  test(`with Playwright ${version}, tests learn, heal, refuse and are rewritten`, async (t) => {
    const specs = { 'heals.spec.ts': HEALING, 'refuses.spec.ts': { ...REFUSING, ...FAILING } };
    const team = await locatorProject(specs, (self) => install(self, version));
    const learning = await team.test('before');
    assert.equal(learning.code, 0, learning.output);
    const { results } = await team.test('after');
    for (const [title, one] of Object.values(specs).flatMap(Object.entries))
      await t.test(title, () => assertCase(results[title], one, title in HEALING));
    assert.doesNotMatch((await team.heal(['fix'])).output, /(heals.spec|checkout).ts:\d+ is left/);
    const plain = await team.test('after', ['heals.spec'], { HEAL: 'off' });
    assert.equal(plain.code, 0, plain.output);
  });
}

const EXAMPLE = join(ROOT, 'examples/playwright-locators');
const runExample = (team, APP) => succeeds(team, 'npm test', { APP, CHROME_PATH: findBrowser() });

test('the example heals, and needs no heal after heal fix', async () => {
  const team = project();
  cpSync(EXAMPLE, team.folder, { recursive: true });
  await install(team, 'latest');
  const run = (app) => runExample(team, app);
  await run('first');
  assert.match(await run('second'), /Heal, healed/);
  assert.match(await succeeds(team, 'npx heal fix'), /Rewrote 5 locators in 2 files/);
  assert.doesNotMatch(await run('second'), /Heal, /);
});

test("the docs' redirect heals assertions in a spec that imports @playwright/test", async () => {
  const team = project({
    'heal.js': "export * from 'heal-sdk/playwright';",
    'tsconfig.heal.json': sampleIn('docs/playwright.md', 'compilerOptions'),
  });
  cpSync(EXAMPLE, team.folder, { recursive: true });
  const change = (name, from, to) => team.write(name, team.read(name).replace(from, to));
  change('tests/list.spec.js', 'heal-sdk/playwright', '@playwright/test');
  change('playwright.config.js', 'use:', "tsconfig: './tsconfig.heal.json', use:");
  await install(team, OLDEST);
  await runExample(team, 'first');
  assert.match(await runExample(team, 'second'), /Heal, healed: locator\('#count'\)/);
});
