// A team's own Playwright tests: learned, healed after a change of the app, rewritten, and run without Heal.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FAILING, HEALING, PAGE_OBJECT, REFUSING, SECRET } from './support/locator-cases.mjs';
import { assertCase, locatorProject, notesOf } from './support/locator-project.mjs';

const cases = { ...HEALING, ...REFUSING, ...FAILING };
const team = await locatorProject({ 'heals.spec.ts': HEALING, 'refuses.spec.ts': { ...REFUSING, ...FAILING } });
const FILE = 'heals.spec.ts.heal.json';

const learning = await team.test('before');
assert.equal(learning.code, 0, learning.output);
const learned = team.read(FILE);
// Lines move between two runs.
team.write('heals.spec.ts', `// A new first line.\n${team.read('heals.spec.ts')}`);
const changed = await team.test('after');

test('a first run passes, says once that there is no file, and writes it', () => {
  const notes = Object.keys(HEALING).flatMap((title) => notesOf(learning.results[title], /./));
  assert.deepEqual(notes, [`warning: There is no ${FILE} yet, so nothing can heal. A test that passes writes it.`]);
  assert.deepEqual(Object.keys(JSON.parse(learned).tests), Object.keys(HEALING).sort());
});

for (const [title, one] of Object.entries(cases))
  test(title, () => assertCase(changed.results[title], one, title in HEALING));

test("the report's steps are the test's own, at its lines", () => {
  const steps = changed.steps.filter((step) => step.startsWith('step an action heals'));
  assert.ok(steps.some((step) => /click/i.test(step)) && steps.length === 3, steps.join('\n'));
  for (const step of steps) assert.match(step, /(heals\.spec|fixtures)\.ts$/);
});

test('a healed run leaves the fingerprints as they are, and no file holds the secret', () => {
  assert.equal(team.read(FILE), learned);
  const files = [
    FILE,
    ...team.list('test-results').flatMap((name) => (name.endsWith('.json') ? `test-results/${name}` : [])),
  ];
  assert.ok(files.length > 10);
  for (const name of files) assert.ok(!team.read(name).includes(SECRET.slice(1)), name);
});

test('heal fix rewrites tests and page objects, which then pass without Heal', async () => {
  const before = team.read('heals.spec.ts');
  const dry = await team.heal(['fix', '--dry-run']);
  assert.match(dry.output, /checkout.ts:11\n {2}- locator\("#old-city"\)\n {2}\+ getByRole/);
  assert.deepEqual([team.read('heals.spec.ts'), team.read('checkout.ts')], [before, PAGE_OBJECT]);

  const { code, output } = await team.heal(['fix']);
  assert.equal(output, dry.output.replace('Would rewrite', 'Rewrote'));
  assert.match(output, /refuses.spec.ts:\d+ is left to you. Its test did not pass.\n {2}from locator\('.close'\)/);
  assert.doesNotMatch(output, /heals.spec.ts:\d+ is left/);
  assert.equal(code, 1);
  assert.equal(
    team.read('checkout.ts'),
    PAGE_OBJECT.replace('locator(".old-form")', 'getByRole("form", { name: "Address", exact: true })')
      .replace('locator("#old-city")', 'getByRole("textbox", { name: "City", exact: true })')
      .replace('locator(".old-send")', 'getByRole("button", { name: "Order", exact: true })'),
  );
  const spec = team.read('heals.spec.ts');
  const byName =
    "page.getByRole('row').filter({ hasText: name }).getByRole('button', { name: 'Delete', exact: true }).click()";
  assert.equal(spec.split(byName).length - 1, 3, spec);
  assert.ok(spec.includes("page.getByRole('button', { name: 'Share', exact: true }).click({ delay: 1 })"), spec);

  const plain = await team.test('after', ['heals.spec'], { HEAL: 'off' });
  assert.equal(plain.code, 0, plain.output);
});
