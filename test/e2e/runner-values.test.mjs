// A value never comes silently from the wrong place.
import assert from 'node:assert/strict';
import { noteFlow, noteSteps, runnerTest, site, step, targets } from './support/runner-page.mjs';

const [open, , save] = noteSteps();
const titles = () => site.saved.splice(0).map(({ title }) => title);
const write = {
  id: 'write',
  name: 'Write a note',
  parameters: { title: 'Default' },
  steps: [
    step('title', 'fill', { text: '${title}', target: targets.Title }),
    save,
    step('wait', 'waitForText', { text: 'Saved' }),
  ],
};
const using = (id, given, more) =>
  noteFlow({
    id,
    name: id,
    components: [write],
    steps: [open, step('use', 'useComponent', { component: 'write', with: given })],
    ...more,
  });
const sourceOf = (runner, name) => runner.page.locator('dt.mono', { hasText: name }).locator('+ dd');

runnerTest("a component's default is the weakest value, and each variable shows its source", async (runner) => {
  await runner.open(using('plain'));
  assert.equal(await sourceOf(runner, 'title').innerText(), "A component's default");
  await runner.run();
  await runner.addEnvironment('staging', { Variables: 'title = Staged' });
  await runner.useEnvironment('staging');
  await runner.go('/flows/plain');
  await sourceOf(runner, 'title').getByText('The environment').waitFor();
  await runner.run();
  await runner.go('/flows/plain');
  await runner.chooseFiles('Choose a CSV', { 'rows.csv': 'Title,b,c,d,e\nFrom the row,2,3,4,5\n' });
  await sourceOf(runner, 'title').getByText('The data row').waitFor();
  await runner.sees('And 2 more columns');
  await runner.run();
  await runner.page.evaluate(
    (flow) => heal.run(flow),
    using('given', { title: 'From the use' }, { data: { rows: [{ title: 'No' }] } }),
  );
  assert.deepEqual(titles(), ['Default', 'Staged', 'From the row', 'From the use']);
});

runnerTest('steps and uses follow a renamed parameter and a new secret, also from the trash', async (runner) => {
  await runner.open(
    using('one', { title: 'First' }),
    using('two', { title: 'Second' }),
    using('three', { title: 'Third' }),
  );
  await runner.menu('More for three', 'Delete');
  await runner.link('one').click();
  await runner.press(/^Write a note/);
  await runner.press('Name and parameters');
  await runner.field('Parameters').fill('heading = Default');
  await runner.page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await runner.field('heading').waitFor();
  await runner.press(/^Type \$\{heading\}/);
  await runner.field('Text').fill('${heading} ${code}');
  await runner.press('Edit the details');
  await runner.field('Secrets').fill('code');
  await runner.page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await runner.page.getByRole('dialog').waitFor({ state: 'detached' });

  await runner.link('Settings').click();
  await runner.press('Restore three');
  await runner.sees('Restored 1 flow');
  await runner.link('Flows').click();
  await runner.press('Run all');
  await runner.field('code').fill('4711');
  await runner.press('Continue');
  await runner.finished();
  assert.deepEqual(titles(), ['First 4711', 'Third 4711', 'Second 4711']);
});

runnerTest('a column fills a variable that comes later, and each row has its own password', async (runner) => {
  const pin = step('pin', 'fill', { text: '${pin}', target: targets.Pin });
  await runner.open(noteFlow({ secrets: ['pin'], steps: [open, noteSteps()[1], pin, ...write.steps.slice(1)] }));
  await runner.chooseFiles('Choose a CSV', { 'users.csv': 'Full name,PIN\nAda,ada-marker\nGrace,grace-marker\n' });
  await runner.sees('This tab remembers the values');
  await runner.press(/^Type 'Milk'/);
  await runner.field('Text').fill('${fullName}');
  await runner.run();
  const expected = [
    { title: 'Ada', pin: 'ada-marker' },
    { title: 'Grace', pin: 'grace-marker' },
  ];
  assert.deepEqual(site.saved.splice(0), expected);
  assert.doesNotMatch(JSON.stringify(await runner.stored()), /-marker/);

  await runner.go('/flows/note');
  await runner.page.reload();
  await runner.press('Run');
  await runner.field('pin_1').fill('ada-marker');
  await runner.field('pin_2').fill('grace-marker');
  await runner.press('Continue');
  await runner.finished();
  assert.deepEqual(site.saved, expected);
});

runnerTest('a failure after a secret offers to enter it again', async (runner) => {
  site.app.refuses = ({ pin }) => pin !== 'right-one';
  const steps = noteSteps().toSpliced(1, 0, step('pin', 'fill', { text: '${pin}', target: targets.Pin }));
  await runner.open(noteFlow({ secrets: ['pin'], steps }));
  for (const [button, pin] of [
    ['Run', 'wrong-one'],
    ['Enter the secrets again', 'right-one'],
  ]) {
    await runner.press(button);
    await runner.field('pin').fill(pin);
    await runner.run('Continue');
  }
  assert.deepEqual([...new Set(await runner.marks())], ['passed']);
});
