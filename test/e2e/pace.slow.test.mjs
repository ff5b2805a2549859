import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { project } from '../host/support/cli.mjs';
import { appTest, withTimeout } from './support/app.mjs';

/** Real input, with a person's pause after each click. */
async function clickAll(page, pause, ...names) {
  for (const name of names)
    await page
      .getByText(name, { exact: true })
      .click()
      .then(() => delay(pause));
}

appTest(
  'a step waits for the request and the short timers that the person waited for',
  {
    '/app/': `<button onclick="fetch('/save', { method: 'POST' }).then(() => (saved = true))">Create</button>
      <button onclick="log(saved); setTimeout(() => (ready = true), 200)">List</button><button onclick="log(ready)">Next</button>
      <script>var saved = false, ready = false</script>`,
    '/save': { delay: 1400 },
  },
  async (app) => {
    const { logged } = await app.roundTripOnBoth(async (page) => {
      await clickAll(page, 1800, 'Create');
      await clickAll(page, 500, 'List', 'Next');
    });
    assert.deepEqual(logged, ['true', 'true']);
  },
);

appTest(
  'a flow that outruns the app is tried at the recorded pace, and then keeps that one pause',
  `<button onclick="due = Date.now() + 1500">Create</button>
   <button onclick="list.innerHTML = Date.now() > due ? '<button>Photos</button>' : 'Empty'">List</button><p id="list"></p>`,
  async (app) => {
    const flow = await app.record(async (page) => {
      await clickAll(page, 1700, 'Create');
      await clickAll(page, 0, 'List', 'Photos');
    });
    const folder = project({ 'a.flow.json': withTimeout(flow) });
    const { code, output } = await folder.heal(['run', '.', '--base-url', app.origin, '--update']);
    assert.equal(code, 1);
    assert.match(output, /It passes at the recorded pace[^]*Step 3 now keeps its pause/);
    const kept = JSON.parse(folder.read('a.flow.json'));
    assert.deepEqual(
      kept.steps.map(({ keepPause }) => !!keepPause),
      [false, false, true, false],
    );

    const { runner } = await app.replay(withTimeout(flow));
    await runner.getByRole('button', { name: 'Try at the recorded pace' }).click();
    await runner.getByRole('button', { name: 'Keep the pause before step 3' }).click();
    await runner.getByText('Step 3 now keeps its pause.').waitFor();
    await runner.getByRole('button', { name: 'Run again' }).click();
    await runner.getByText('It passes at the recorded pace').waitFor({ state: 'hidden' });
    await runner.getByText('Passed', { exact: true }).waitFor();
  },
);

appTest(
  'a step goes on waiting while the page shows progress, and a box that is ticked late is a tick',
  `<label><input type="checkbox" onclick="event.preventDefault(); setTimeout(() => (this.checked = true, this.className = 'on'), 400)">Sync</label>
   <button onclick="bar.hidden = false; due = Date.now() + wait; const timer = setInterval(() => Date.now() > due && (clearInterval(timer), (location.hash = '/done')), 20)">Go</button>
   <progress id="bar" hidden></progress><script>var wait = 0</script>`,
  async (app) => {
    const flow = await app.record(async (page) => {
      await clickAll(page, 0, 'Sync');
      await page.locator('.on').waitFor();
      await clickAll(page, 0, 'Go');
      await page.waitForURL(/done/);
    });
    assert.equal(flow.steps[1].command, 'setChecked');
    app.deploy(app.pages['/app/'].replace('wait = 0', 'wait = 2000'));
    await app.replayGreen(flow, { settings: { timeout: 1000 } });
  },
);

appTest(
  'the run ends after a save that a worker sends',
  {
    '/app/': `<button onclick="worker.postMessage(1)">Save</button><script>const worker = new Worker('/worker.js')</script>`,
    '/worker.js': "onmessage = () => setTimeout(() => fetch('/save', { method: 'POST' }), 400)",
    '/save': '',
  },
  async (app) => {
    const flow = await app.record((page) => clickAll(page, 0, 'Save'));
    await app.page.close();
    for (const replay of [app.replay, app.replayWithRealInput]) {
      await replay.call(app, flow);
      assert.ok(app.requests.includes('POST /save'));
    }
  },
);

appTest(
  'a save in a pop-up that closes itself is no false alarm',
  {
    '/app/': `<button onclick="window.open('/app/popup')">Add</button>`,
    '/app/popup': '<form method="post" action="/app/saved"><button>Save</button></form>',
    '/app/saved': `<script>opener.log('saved'); close()</script>`,
  },
  async (app) => {
    const { flow } = await app.roundTripOnBoth(async (page) => {
      const [popup] = await Promise.all([page.waitForEvent('popup'), clickAll(page, 0, 'Add')]);
      await Promise.all([
        popup.waitForEvent('close'),
        popup
          .getByText('Save')
          .click()
          .catch(() => {}),
      ]);
    });
    for (let round = 0; round < 3; round++) assert.equal((await app.replayWithRealInput(flow)).run.status, 'passed');
  },
);

appTest(
  'a step does not wait for the long poll that the app opens after each of its writes',
  `<button onclick="fetch('/save', { method: 'POST' })">Save</button><button onclick="log(answers)">Next</button>
   <script>var answers = 0; (async () => { for (;;) await fetch('/events'), answers++; })()</script>`,
  async (app) => {
    let answer;
    // Without a write, a poll ends after this long. A replay that waited for it would count one more.
    app.pages['/events'] = () => ({ until: new Promise((go) => setTimeout((answer = go), 9000).unref()) });
    app.pages['/save'] = () => (answer(), { delay: 50 });
    const [open, save, next] = (await app.record((page) => clickAll(page, 0, 'Save', 'Next'))).steps;
    await app.page.close();
    const wait = { id: 'wait', command: 'wait', args: { seconds: 1.1 } };
    const steps = [open, wait, save, { ...next, pause: 9000 }];
    assert.deepEqual((await app.replayGreen({ format: 1, id: 'poll', name: 'Poll', steps })).logged, ['1']);
  },
);
