// A Playwright project in TypeScript and CommonJS, as most are, made of the cases in locator-cases.mjs.
import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { findBrowser, QUIET_ARGS } from '../../../scripts/built/browser.mjs';
import { project, start } from './cli.mjs';
import { innerPage, PAGE_OBJECT, SECRET } from './locator-cases.mjs';
import { ROOT, sendPage, startSite } from './site.mjs';

const FIXTURES = `import { expect, test as base } from 'heal-sdk/playwright';
import { Checkout } from './checkout';

const isAfter = process.env.APP === 'after';

export { expect };
export const test = base.extend({
  isAfter,
  url: ({}, use, { title }) => use(\`\${process.env.SITE}/\${process.env.APP}/\${encodeURIComponent(title)}\`),
  page: async ({ page, url }, use) => (await page.goto(url), use(page)),
  checkout: ({ page }, use) => use(new Checkout(page)),
  did: ({ page }, use) => use(async (...deeds) => expect(await page.evaluate('deeds')).toEqual(deeds)),
  refused: ({}, use) => use((pattern, call) => (isAfter ? expect(call({ timeout: 500 })).rejects.toThrow(pattern) : call({}))),
});
`;

function specOf(cases) {
  const tests = Object.entries(cases).map(([title, { run, use }]) => {
    const source = `test(${JSON.stringify(title)}, ${String(run).replace('async run', 'async function')});`;
    return use ? `test.describe(() => {\ntest.use(${JSON.stringify(use)});\n${source}\n});` : source;
  });
  return `import { expect, test } from './fixtures';\n\n${tests.join('\n\n')}\n`;
}

const resultsIn = ({ specs = [], suites = [] }) => [
  ...specs.map(({ title, tests: [{ annotations, results }] }) => [title, { ...results.at(-1), annotations }]),
  ...suites.flatMap(resultsIn),
];

/** `specs` has the cases by file name. `install` puts the packages into the folder; by default they are this checkout's. */
export async function locatorProject(specs, install) {
  const slow = (_, response) => setTimeout(() => sendPage(response, ''), 700);
  const other = await startSite({ '/inner/save': innerPage('save'), '/inner/store': innerPage('store') });
  const site = await startSite({ '/slow': slow });
  for (const [title, { before, after = before }] of Object.values(specs).flatMap(Object.entries)) {
    for (const [version, body] of Object.entries({ before, after }))
      site.pages[`/${version}/${encodeURIComponent(title)}`] =
        `<script>deeds = []; did = (deed) => deeds.push(deed)</script>${body.replace('OTHER', other.origin)}`;
  }
  const launchOptions = { executablePath: findBrowser(), args: QUIET_ARGS };
  const self = project({
    'package.json': '{}',
    'playwright.config.ts': `export default { timeout: 60000, expect: { timeout: 30000 }, workers: 1, reporter: [['json', { outputFile: 'report.json' }], ['./steps.js']],
      build: { external: ['**/dist/esm/**'] }, use: { launchOptions: ${JSON.stringify(launchOptions)}, healLocators: process.env.HEAL !== 'off' } };`,
    'steps.js': `module.exports = class { onStepEnd(test, _, { title, location, parent }) { if (!parent && location) console.log('step', test.title, '|', title, '|', location.file); } };`,
    'fixtures.ts': FIXTURES,
    'checkout.ts': PAGE_OBJECT,
    ...Object.fromEntries(Object.entries(specs).map(([name, cases]) => [name, specOf(cases)])),
  });
  if (install) await install(self);
  else {
    mkdirSync(self.path('node_modules'));
    symlinkSync(ROOT, self.path('node_modules/heal-sdk'), 'junction');
    symlinkSync(join(ROOT, 'node_modules/@playwright'), self.path('node_modules/@playwright'), 'junction');
  }

  /** Runs the tests against the app `before` or `after`, and gives their results by title. */
  self.test = async (app, args = [], env = {}) => {
    const all = { APP: app, SITE: site.origin, TYPED: SECRET, CI: '', NO_COLOR: '1', ...env };
    const program = ['node_modules/@playwright/test/cli.js', 'test', ...args];
    const { code, output } = await start(process.execPath, program, { cwd: self.folder, env: all }).done;
    const report = JSON.parse(self.read('report.json'));
    const results = Object.fromEntries(resultsIn(report));
    const errors = [report, ...Object.values(results)].flatMap(({ errors }) => errors.map(({ message }) => message));
    return {
      code,
      results,
      steps: output.match(/^step .*/gm),
      output: [...errors, output.replace(/^step .*\n/gm, '')].join('\n'),
    };
  };
  return self;
}

export const notesOf = ({ annotations }, wanted) =>
  annotations.filter(({ type }) => wanted.test(type)).map(({ type, description }) => `${type}: ${description}`);

/** Holds a test's result after the change to what its case says. */
export function assertCase(result, { heals, notes = [], error }, mustHeal) {
  const messages = result.errors.map(({ message }) => message.split('\n\n')[0]).join('\n');
  if (error) return assert.match(messages, error);
  assert.equal(result.status, 'passed', result.errors.map(({ message }) => message).join('\n'));
  const healed = notesOf(result, /^healed/).map((note) => /→ (.*) at /.exec(note)[1]);
  if (heals || !mustHeal) assert.deepEqual(healed, heals ?? []);
  else assert.notDeepEqual(healed, []);
  const others = notesOf(result, /other element|warning/);
  assert.equal(others.length, notes.length, others.join('\n'));
  notes.forEach((pattern, index) => assert.match(others[index], pattern));
}
