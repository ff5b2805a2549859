// AI in the runner page: its settings, tier 6 and the suggestions for a new flow.
import assert from 'node:assert/strict';
import { KEY, startModel } from '../host/support/model-server.mjs';
import { noteFlow, noteSteps, runnerTest, site } from './support/runner-page.mjs';

const model = await startModel();

async function switchOn(runner, mode, provider = 'OpenAI-compatible') {
  await runner.go('/settings');
  await runner.choose('AI', mode);
  await runner.choose('Provider', provider);
  await runner.set("Provider's URL", model.baseUrl);
  await runner.set('Model', 'tiny-model');
  await runner.page.waitForFunction(() => document.querySelector('heal-runner').app.ai.model);
  await runner.press('Enter the key');
  await runner.field('Key').fill(KEY);
  await runner.press('Use it');
  await runner.sees('This tab holds it in memory');
}

runnerTest("a model's pick waits for approval despite auto-accept, and the key is never stored", async (runner) => {
  model.reset();
  site.app.reworded = true;
  await switchOn(runner, 'Full', 'Anthropic');
  await runner.press('Try the model');
  await runner.sees('It answers, but got an easy question wrong');
  await runner.press('Dismiss');
  await runner.set('Auto-accept from', '50');
  await runner.field('Auto-accept').check();
  await runner.open(
    noteFlow({ steps: noteSteps().map((step) => (step.id === 'save' ? { ...step, timeout: 400 } : step)) }),
  );
  await runner.run();
  await runner.sees('1 AI call · cost unknown');
  await runner.sees('Healed, picked by AI');
  assert.deepEqual([site.saved.length, model.requests.length], [1, 2]);
  assert.equal(model.requests[1].headers.authorization, `Bearer ${KEY}`);
  const stored = await runner.stored();
  assert.deepEqual(
    stored.heals.map(({ status }) => status),
    ['waiting'],
  );
  const webStorage = await runner.page.evaluate(() => JSON.stringify([localStorage, sessionStorage, document.cookie]));
  assert.ok(!(JSON.stringify(stored) + webStorage).includes(KEY));

  await runner.go('/flows/note');
  await runner.sees('1 AI call, cost unknown');
  await runner.page.reload();
  await runner.run();
  await runner.sees('This tab does not hold the key');

  await runner.go('/heals');
  await runner.sees('A model picked this');
  await runner.press('Approve');
  await runner.sees('Approved 1 heal');
  await runner.go('/flows/note');
  await runner.run();
  assert.deepEqual([site.saved.length, model.requests.length], [2, 2]);
});

runnerTest('the key does not follow a change of address, and Off makes no call', async (runner) => {
  model.reset();
  site.app.reworded = true;
  await switchOn(runner, 'Full');
  await runner.set("Provider's URL", `${site.origin}/v1`);
  await runner.sees('This tab does not hold it');
  await runner.set("Provider's URL", model.baseUrl);
  await runner.choose('AI', 'Off');
  const flow = noteFlow({ steps: noteSteps().map((step) => (step.id === 'save' ? { ...step, timeout: 400 } : step)) });
  const run = await runner.page.evaluate((flow) => heal.run(flow), flow);
  assert.deepEqual([run.status, run.aiCalls, model.requests], ['failed', 0, []]);
});

runnerTest('a new flow gets two calls, and each suggestion is accepted or dismissed by itself', async (runner) => {
  model.reset(({ question: { checks } }) =>
    JSON.stringify(
      checks
        ? { checks: [checks.find(({ text }) => text === 'Saved •••').number, 99] }
        : {
            name: 'Save a note',
            components: [{ name: 'Write a note', from: 2, to: 3 }],
            edgeCases: ['An empty title is refused.'],
          },
    ),
  );
  await switchOn(runner, 'Creation');
  await runner.go('/record');
  await runner.field('Start at').fill('/app/');
  await runner.press('Start recording');
  const app = runner.page.frameLocator('iframe[title="The app under test"]');
  for (const [label, text] of Object.entries({ Title: 'Oat milk', Pin: 'pin-marker' })) {
    await app.getByLabel(label).click();
    await runner.page.keyboard.type(text);
  }
  await app.getByRole('button', { name: 'Save note' }).click();
  await app.getByText('Saved').waitFor();
  await runner.press('Finish');

  await runner.press('Accept: Save a note');
  await runner.page.getByRole('heading', { name: 'Save a note' }).waitFor();
  await runner.press('Dismiss: An empty title is refused.');
  await runner.run();
  await runner.sees('AI suggests 1 check');
  await runner.page.goBack();
  await runner.press(/^Accept: Check that the page shows .Saved Oat milk/);
  await runner.button(/^Accept: Check/).waitFor({ state: 'detached' });
  await runner.press('Accept: Write a note');
  await runner.button(/^Accept/).waitFor({ state: 'detached' });
  const flow = await runner.exported();
  assert.deepEqual(
    flow.steps.map(({ command }) => command),
    ['goto', 'useComponent', 'click', 'assertPageText'],
  );
  assert.equal(flow.description, undefined);

  await runner.run();
  await runner.sees('Passed');
  assert.equal(model.requests.length, 2);
  for (const { raw } of model.requests) assert.doesNotMatch(raw, /Oat milk|pin-marker|<\/?(button|input)/);
});
