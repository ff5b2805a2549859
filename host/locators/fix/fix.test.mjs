// `heal fix` on the records of a run, written here by hand. test/host/locators.test.mjs has real ones.
import assert from 'node:assert/strict';
import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { project } from '../../../test/host/support/cli.mjs';

const RECORD = 'test-results/heal-locators/one.json';
const byRole = (name) => ({ method: 'getByRole', args: ['button', { name }] });

/** The place of the last call of this method in a line. */
function siteIn(files, file, line, method = 'locator') {
  const text = String(files[file]).split('\n')[line - 1];
  return { file: `../../${file}`, line, column: text.lastIndexOf(`${method}(`) + 1 };
}

const healAt = (site, selector, ...names) => ({
  before: `locator('${selector}')`,
  after: 'the new one',
  links: [{ method: 'locator', args: [selector], site }],
  rewrites: names.map((name) => [{ from: 0, to: 0, calls: [byRole(name)] }]),
  isProven: true,
});

test("keeps a file's bytes and mode, and a page's text stays text", async () => {
  const name = 'It\'s "${x}" `a` \\ \n\u2028';
  const source =
    '\ufeff// Größe 🙂\r\nuse(page.locator("#a"), page?.locator("#b") );\r\nuse(page.locator(`#${id}`));\r\n';
  const files = { 'a.spec.js': source };
  const at = (line) => siteIn(files, 'a.spec.js', line);
  const heals = [healAt(at(2), '#b', name), healAt(at(3), '#7', `${name} 7`)];
  const team = project({ ...files, [RECORD]: JSON.stringify({ heals, working: [] }) });
  chmodSync(team.path('a.spec.js'), 0o755);
  const { mode } = statSync(team.path('a.spec.js'));
  assert.equal((await team.heal(['fix'])).code, 0);

  const fixed = team.read('a.spec.js');
  assert.ok(fixed.startsWith('\ufeff// Größe 🙂\r\nuse(page.locator("#a"), page?.getByRole("button", '), fixed);
  assert.deepEqual([fixed.split('\r\n').length, statSync(team.path('a.spec.js')).mode], [4, mode]);
  const used = [];
  const page = { locator: String, getByRole: (_, options) => options.name };
  new Function('page', 'use', 'id', fixed)(page, (...all) => used.push(...all), 8);
  assert.deepEqual(used, ['#a', name, `${name} 8`]);
});

test('takes the locator that suits all uses, and lists what it must leave', async () => {
  const lines = [
    "page.locator('#shared');",
    "page.locator('#torn');",
    'page.locator(selector);',
    "page.locator('#works');",
    "page.locator('#edited');",
    "page.locator(/* why */ '#noted');",
    "const all = { save: '#save' }; page.locator(all.save);",
    "page.locator('.tab.active');",
  ];
  const files = {
    'a.ts': lines.join('\n'),
    'broken.js': "page.locator('#x'); }{",
    'old.js': '',
    'node_modules/x.js': "page.locator('#x')",
  };
  const at = (line) => siteIn(files, 'a.ts', line);
  const heals = [
    healAt(at(1), '#shared', 'One', 'Both'),
    healAt(at(1), '#shared', 'Two', 'Both'),
    healAt(at(2), '#torn', 'One'),
    healAt(at(2), '#torn', 'Two'),
    healAt(at(3), '#given', 'One'),
    healAt(at(4), '#works', 'One'),
    healAt(at(5), '#before', 'One'),
    healAt(at(6), '#noted', 'One'),
    healAt(at(7), '#save', 'Save'),
    healAt(at(8), '.tab.active', 'Clicked'),
    healAt(at(8), '.tab.active'),
    ...['broken.js', 'old.js', 'node_modules/x.js'].map((file) => healAt(siteIn(files, file, 1), '#x', 'One')),
  ];
  const team = project({ ...files, [RECORD]: JSON.stringify({ heals, working: [at(4)] }) });
  const latin = Buffer.from("page.locator('#x'); // Größe", 'latin1');
  writeFileSync(team.path('old.js'), latin);
  const { code, output } = await team.heal(['fix']);

  assert.equal(
    team.read('a.ts'),
    lines
      .with(0, "page.getByRole('button', { name: 'Both' });")
      .with(6, "const all = { save: '#save' }; page.getByRole('button', { name: 'Save' });")
      .join('\n'),
  );
  assert.deepEqual(readFileSync(team.path('old.js')), latin);
  for (const reason of [
    /a.ts:2 .* different locators/,
    /a.ts:3 .* built from selector/,
    /a.ts:4 .* still works/,
    /a.ts:5 .* changed since the run/,
    /a.ts:6 .* comment/,
    /a.ts:8 .* would assert/,
    /broken.js:1 .* Unexpected token/,
    /old.js:1 .* UTF-8/,
    /x.js:1 .* installed package/,
    /Rewrote 2 locators in 1 file. 9 could not be rewritten/,
  ])
    assert.match(output, reason);
  assert.equal(code, 1);
});

test('says what is wrong where there is no run, or a damaged one', async () => {
  const team = project();
  const none = await team.heal(['fix']);
  assert.deepEqual([none.code, /There is no run[^]*npx playwright test/.test(none.output)], [2, true]);
  team.write(RECORD, '{"heals": 1}');
  const damaged = await team.heal(['fix']);
  assert.deepEqual([damaged.code, /one.json[^]*"heals" must be a list/.test(damaged.output)], [2, true]);
});
