// The recorder stores what the person meant.
import assert from 'node:assert/strict';
import { appTest, failureOf, withTimeout, wordsOf } from './support/app.mjs';
import { clickBookmarklet } from './support/bookmarklet.mjs';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const press = (page, name) => button(page, name).click();
const pressed = (text) => `<button onclick="log('${text}')">${text}</button>`;
const PAGES = {
  '/app/': `<input aria-label="Name"><a href="wrong">Wrong</a> <a href="right">Right</a> <a href="wrong" target="_blank">Tab</a>${pressed('One')}`,
  '/app/wrong': `<h1>Elsewhere</h1>${pressed('Two')}`,
  '/app/right': pressed('Three'),
};

/** Records on the runner page's stage. `act` gets the app's frame. */
async function recordOnStage(app, act, path = '/app/') {
  const page = (app.page = await app.newPage());
  await page.goto(`${app.origin}/heal/heal-runner.html#/record`);
  await page.getByLabel('Start at').fill(path);
  await press(page, 'Start recording');
  await button(page, 'Finish').waitFor();
  await act(page, page.frameLocator('iframe'));
  await press(page, 'Finish');
  await button(page, 'Run').waitFor();
  return page.evaluate(async () => {
    const { app } = document.querySelector('heal-runner');
    return (await app.editorOf(app.router.place.id).read()).flow;
  });
}

const RECORDERS = {
  'the script tag': (app, act) => app.record((page) => act(page, page), { toolbar: true }),
  'the runner page': recordOnStage,
};

for (const [name, record] of Object.entries(RECORDERS)) {
  appTest(`with ${name}, one Undo takes back a link, wherever the person goes next`, PAGES, async (app) => {
    const flow = await record(app, async (page, view) => {
      const undoWrongLink = async () => {
        await view.getByText('Wrong').click();
        await view.getByText('Elsewhere').waitFor();
        await page.getByText('Check that the URL is /app/wrong').waitFor();
        await press(page, 'Undo');
      };
      await press(view, 'One');
      await undoWrongLink();
      await (view === page ? page.goBack() : page.evaluate(() => history.back()));
      await view.getByLabel('Name').fill('Ada');
      await undoWrongLink();
      await press(view, 'Two');
    });
    assert.deepEqual(wordsOf(flow), ["Click 'One'", "Type 'Ada' into Name", 'Open /app/wrong', "Click 'Two'"]);
    assert.deepEqual((await app.replayGreen(flow)).logged, ['Two']);
  });

  appTest(`with ${name}, a check in a pause comes after the step that opens its page`, PAGES, async (app) => {
    const flow = await record(app, async (page, view) => {
      await press(view, 'One');
      await press(page, 'Pause');
      await view.getByText('Wrong').click();
      await view.getByText('Elsewhere').waitFor();
      await press(page, 'Assert');
      await view.getByText('Elsewhere').click({ force: true });
      await press(page, 'Add');
      await press(page, 'Resume');
      await press(view, 'Two');
    });
    assert.deepEqual(wordsOf(flow), ["Click 'One'", 'Open /app/wrong', "Check the text 'Elsewhere'", "Click 'Two'"]);
    await app.replayGreen(flow);
  });
}

appTest('Undo closes the tab that the step had opened, so later tabs keep their numbers', PAGES, async (app) => {
  const flow = await recordOnStage(app, async (page, view) => {
    const openTab = async () =>
      (await Promise.all([page.context().waitForEvent('page'), view.getByText('Tab').click()]))[0];
    const first = await openTab();
    await Promise.all([first.waitForEvent('close'), press(page, 'Undo')]);
    await press(await openTab(), 'Two');
  });
  assert.deepEqual(wordsOf(flow), ["Click 'Tab'", 'Switch to tab 2', "Click 'Two'"]);
  await app.replayGreen(flow);
});

appTest(
  'a page that is drawn under the pointer gives no hover',
  `<body style="margin:0"><div id="root" style="min-height:200px"></div><script>
    addEventListener('pointerover', () => setTimeout(() => (root.innerHTML ||= '<button>Late</button>'), 100))</script>`,
  async (app) => {
    const flow = await recordOnStage(app, async (page, view) => {
      await view.locator('#root').waitFor();
      await page.mouse.move(300, 150, { steps: 3 });
      await press(view, 'Late');
    });
    assert.deepEqual(wordsOf(flow), ["Click 'Late'"]);
  },
);

appTest(
  'steps name controls by what a person sees, and not by how they are built',
  `<h2>Basket</h2><p><span>Total</span> <b>$555</b></p>
   <p><span>Shipping</span> <button class="MuiButtonBase-root" style="width:30px;height:30px"></button></p>
   <div><span>Gift wrap</span><div class="v-input--selection-controls__ripple" style="display:inline-block;width:30px;height:30px;cursor:pointer"></div></div>
   <p><button class="modal-close" style="width:30px;height:30px"></button></p>`,
  async (app) => {
    const flow = await app.record(
      async (page) => {
        for (const selector of ['.MuiButtonBase-root', '[class$=ripple]', '.modal-close']) await page.click(selector);
        await press(page, 'Assert');
        await page.getByText('$555').click({ force: true });
        await press(page, 'Add');
      },
      { toolbar: true },
    );
    assert.deepEqual(wordsOf(flow), [
      "Click the button beside 'Shipping' under 'Basket'",
      "Click the element beside 'Gift wrap'",
      "Click the close button under 'Basket'",
      "Check the text '$555' beside 'Total'",
    ]);
  },
);

const customers = (...names) =>
  `<table>${names.map((name) => `<tr><td>${name}<td><button onclick="log('edit ${name}')">Edit</button><td><button onclick="log('open ${name}')">Open</button>`).join('')}</table>`;

appTest(
  "an element that is picked again still goes by the row's variable, and a failure names that row",
  customers('Ada', 'Grace', 'Linus'),
  async (app) => {
    const inRow = (view, row, name) => view.getByRole('row', { name: row }).getByText(name);
    await recordOnStage(app, (_, view) => inRow(view, 'Ada', 'Edit').click());
    const { page } = app;
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Choose a CSV')]);
    await chooser.setFiles({ name: 'rows.csv', mimeType: 'text/csv', buffer: Buffer.from('customer\nGrace\nLinus\n') });
    await page.getByRole('button', { name: /^Click 'Edit'/ }).click();
    await page.getByText('More options').click();
    await page.getByLabel('Text that varies').fill('Ada = ${customer}');
    await press(page, 'Pick again');
    await page.getByText('Click it in the app').waitFor();
    await inRow(page.frameLocator('iframe[title="The app under test"]'), 'Grace', 'Open').click();
    await page.getByText('Picked.').waitFor();
    await press(page, 'Run');
    await page.getByText('All 2 rows passed').waitFor();
    const shown = page.frameLocator('iframe[title="The app under test"]').locator('body');
    assert.deepEqual(await shown.evaluate(() => window.logged), ['open Linus']);

    app.deploy(customers('Ada', 'Grace'));
    const flow = await page.evaluate(() => document.querySelector('heal-runner').app.runner.batch[0].job.flow);
    const { run } = await app.replay(withTimeout(flow));
    assert.match(failureOf(run).what, /'Open' in the 'Linus' row/);
    assert.equal(run.steps[1].description, "Click 'Open' in the '${customer}' row");
  },
);

appTest('where there are flows, the bookmarklet offers to record, run or recover', PAGES, async (app) => {
  const page = await app.newPage({ viewport: { width: 390, height: 700 } });
  const launch = () => page.goto(`${app.origin}/app/`).then(() => clickBookmarklet(page));
  await launch();
  await press(page.frameLocator('iframe'), 'One');
  await page.waitForFunction(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    return (
      (await done(
        (await done(indexedDB.open('heal-sdk'))).transaction('recordedSteps').objectStore('recordedSteps').count(),
      )) === 2
    );
  });
  const finish = await button(page, 'Finish').boundingBox();
  assert.ok(finish.x + finish.width <= 390);

  await launch();
  await press(page, 'Recover');
  await page.getByText("Click 'One'").waitFor();
  await launch();
  await button(page, 'Record').waitFor();
  await press(page, 'Run');
  await press(page, 'Run all');
  await page.getByText('Passed', { exact: true }).waitFor();
});
