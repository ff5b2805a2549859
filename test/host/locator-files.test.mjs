// The fingerprint file of a spec, under workers, shards, retries and damage.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { locatorProject, notesOf } from './support/locator-project.mjs';

const FILE = 'a.spec.ts.heal.json';
const page = (
  save,
  discard,
) => `<h1>Note</h1><p id=now></p><button class=${save}>Save</button><button class=${discard}>Discard</button>
  <script>now.textContent = Date.now() + [...String(Math.random()).slice(2)].map((digit) => 'abcdefghij'[digit]).join(''); now.style.height = 20 + Math.random() * 99 + 'px'</script>`;
const saving = {
  before: page('main', 'other'),
  after: page('other', 'main'),
  async run({ page }) {
    await page.locator('.main').click();
    await expect(page.locator('#now')).toBeVisible();
    await expect(page.locator('#now')).toHaveText(/\d/);
  },
};
const flaky = {
  ...saving,
  async run({ page }, { retry }) {
    if (retry || !process.env.FLAKY) return page.locator('.main').click();
    await page.locator('.other').click();
    throw new Error('Once');
  },
};
/* global expect */
const team = await locatorProject({
  'a.spec.ts': { one: saving, two: saving, three: saving, flaky },
  'b.spec.ts': { damaged: saving },
});
const notesIn = ({ results }) => Object.values(results).flatMap((result) => notesOf(result, /./));
const DAMAGED = '{\n<<<<<<< HEAD\n"a": 1\n=======\n"a": 2\n>>>>>>> other\n}\n';

test('workers and a retry fill one file, and a damaged file is left alone', async () => {
  team.write('b.spec.ts.heal.json', DAMAGED);
  const run = await team.test('before', ['--fully-parallel', '--workers=2', '--retries=1'], { FLAKY: '1' });
  assert.equal(run.code, 0, run.output);
  const { tests } = JSON.parse(team.read(FILE));
  assert.deepEqual(Object.keys(tests), ['flaky', 'one', 'three', 'two']);
  assert.deepEqual(Object.keys(tests.flaky), ["locator('.main')"]);
  assert.match(notesOf(run.results.damaged, /warning/).join(), /b.spec.ts.heal.json could not be opened.*conflict/);
  assert.equal(team.read('b.spec.ts.heal.json'), DAMAGED);
});

test('a shard on an app that has only moved a little changes nothing', async () => {
  const before = team.read(FILE);
  const run = await team.test('before', ['a.spec', '--fully-parallel', '--shard=2/2']);
  assert.deepEqual([run.code, notesIn(run), team.read(FILE)], [0, [], before]);
});

test("--update-snapshots accepts another element, in that test's part alone", async () => {
  const { tests: before } = JSON.parse(team.read(FILE));
  const run = await team.test('after', ['--grep=one', '--update-snapshots']);
  assert.deepEqual([run.code, notesIn(run)], [0, []]);
  const { tests } = JSON.parse(team.read(FILE));
  assert.equal(tests.one["locator('.main')"][0].fingerprint.name, 'Discard');
  assert.deepEqual({ ...tests, one: before.one }, before);
});
