import assert from 'node:assert/strict';
import { listenForTab } from '../../scripts/built/host.mjs';
import { runFlow } from '../../scripts/built/sdk.mjs';
import { appTest, failureOf, withTimeout, storedText } from './support/app.mjs';
import { clickBookmarklet } from './support/bookmarklet.mjs';

const notes = (button = '<button id="save">Save note</button>') => `<h1>Notes</h1><p id="who"></p>
  <form action="saved"><label>Title <input name="title"></label>${button}</form>
  <script>who.textContent = localStorage.user + ' ' + document.cookie; console.log('started')</script>`;
const PAGES = { '/app/': notes(), '/app/saved': '<h1>Saved</h1>' };

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const urlIn = ({ invitation }) => invitation.split(' ').at(-1);
const find = (stage, selector) => stage.find({ name: selector, locators: [`css=${selector}`] }, { heal: false });

function linkTest(name, pages, body) {
  appTest(name, pages, async (app) => {
    const link = await listenForTab({ appUrl: `${app.origin}/app/`, port: 0 });
    try {
      await body(app, link, await app.newPage());
    } finally {
      await link.close();
    }
  });
}

async function attach(page, link) {
  await page.goto(urlIn(link));
  await press(page, 'Attach');
  return link.stage(20_000);
}

async function pasteInBookmarklet(page, link, path) {
  await clickBookmarklet(page);
  await press(page, 'Throw the recording away');
  await press(page, 'Discard');
  await page.getByRole('link', { name: 'Agent' }).click();
  if (path) await page.getByLabel('Start at').fill(path);
  await page.getByLabel('Code').fill(link.invitation);
  await page.keyboard.press('Enter');
}

linkTest("runs and heals a flow in the user's signed-in tab", PAGES, async (app, link, page) => {
  const flow = await app.record(async (user) => {
    await user.getByLabel('Title').pressSequentially('Milk');
    await press(user, 'Save note');
    await user.getByText('Saved').waitFor();
  });
  app.deploy(notes('<div><button class="cta">Save the note</button></div>'));
  await page.goto(`${app.origin}/app/`);
  await page.evaluate(() => ((localStorage.user = 'ada'), (document.cookie = 'session=7')));
  const { stage, baseUrl } = await attach(page, link);
  assert.equal(baseUrl, app.origin);
  assert.match(await stage.call('text'), /ada session=7/);
  assert.equal(page.url(), `${app.origin}/heal/heal-runner.html#/attach`);

  const events = [];
  const run = await runFlow(flow, stage, { baseUrl, onEvent: ({ type, text }) => events.push(text ?? type) });
  assert.deepEqual(
    [failureOf(run), run.heals.length, app.requests.at(-1)],
    [undefined, 1, 'GET /app/saved?title=Milk'],
  );
  assert.ok(events.includes('started') && events.indexOf('started') < events.indexOf('step-finished'));
  await page.getByRole('status').getByText('Clicked “Save the note”').waitFor();
  assert.equal((await storedText(page)).includes(/\w{32}/.exec(link.invitation)[0]), false);

  app.deploy(notes('<button id="remove">Delete note</button>'));
  assert.equal(failureOf(await runFlow(withTimeout(flow, 600), stage, { baseUrl })).code, 'target-missing');
});

linkTest(
  "carries values and problems as they are, and offers only the stage's methods",
  PAGES,
  async (_, link, page) => {
    const { stage } = await attach(page, link);
    const { element } = await find(stage, 'input');
    const odd = ['\0e1', '\0', { call: 1 }, 'é😀'];
    assert.deepEqual(await element.call('runScript', 'return vars.odd', { odd }), { value: odd });
    assert.equal(await element.call('focus', undefined), true);
    await assert.rejects(stage.goto('http://localhost:1/', 1000), ({ problem }) => problem.code === 'cross-origin');
    for (const call of [
      () => stage.window.eval('1'),
      () => stage.input.constructor(),
      () => stage.input.pointer.move(),
      () => stage.tabs.hasOwnProperty.call(),
      () => stage.release(),
    ])
      await assert.rejects(call, /does not offer/);
    await assert.rejects(element.call('runScript', 'return "x".repeat(34e6)', {}), /result is too large/);
    await stage.close();
    await stage.goto(page.url().replace(/heal\/.*/, 'app/saved'), 20_000);
    assert.equal(await stage.call('text'), 'Saved');
  },
);

linkTest('needs a real click, and a new one after End or a reload', PAGES, async (app, link, page) => {
  app.pages['/app/framing'] = `<iframe width="900" height="600" src="${urlIn(link)}"></iframe>`;
  await page.goto(`${app.origin}/app/framing`);
  await page.frameLocator('iframe').getByText('inside a frame').waitFor();
  assert.equal(await page.frameLocator('iframe').getByRole('button', { name: 'Attach' }).count(), 0);

  await page.goto(urlIn(link));
  await page
    .getByRole('button', { name: 'Attach' })
    .evaluate((button) => (button.click(), button.form.requestSubmit()));
  await assert.rejects(link.stage(500), /No tab is attached/);

  await press(page, 'Attach');
  const { stage } = await link.stage(20_000);
  const second = await app.newPage();
  await second.goto(urlIn(link));
  await press(second, 'Attach');
  await second.getByText('Another tab is attached.').waitFor();

  const { element } = await find(stage, 'h1');
  const cutOff = assert.rejects(element.call('runScript', 'await new Promise(() => {})', {}), /The user ended it/);
  await press(page, 'End');
  await cutOff;
  await assert.rejects(stage.call('title'), ({ problem }) => problem.next === link.invitation);
  await assert.rejects(link.stage(100), /The user ended it/);
  assert.equal(await page.locator('iframe').count(), 0);

  await press(page, 'Attach');
  const again = (await link.stage(20_000)).stage;
  await assert.rejects(again.picture(element), /belongs to another stage/);
  await page.reload();
  await assert.rejects(again.call('title'), /closed or reloaded/);
  assert.equal(await page.getByLabel('Code').inputValue(), '');
});

linkTest(
  'fails a step that a hidden tab stalls, and tells the user when Heal stops',
  PAGES,
  async (app, link, page) => {
    const { stage, baseUrl } = await attach(page, link);
    await page.frames()[1].evaluate(() => Object.defineProperty(document, 'hidden', { value: true }));
    const target = { name: 'Later', locators: ['css=#later'] };
    const steps = [{ id: 'a', command: 'click', timeout: 200, args: { target } }];
    const run = await runFlow({ format: 1, id: 'a', name: 'A', secrets: [], steps }, stage, { baseUrl });
    assert.match(failureOf(run).what, /while the app was hidden/);
    await link.close();
    await page.getByText('The agent has left.').waitFor();
  },
);

linkTest('attaches from the bookmarklet, or names the policy that forbids it', PAGES, async (app, link, page) => {
  app.pages['/app/strict'] = { headers: { 'content-security-policy': "default-src 'self'" }, body: '<h1>Strict</h1>' };
  await page.goto(`${app.origin}/app/strict`);
  await pasteInBookmarklet(page, link);
  await page.getByText(/Add ws:\/\/127\.0\.0\.1:\d+ to connect-src/).waitFor();

  await page.goto(`${app.otherOrigin}/app/`);
  await pasteInBookmarklet(page, link);
  await page.getByText(`Heal expects another site than ${app.otherOrigin}`).waitFor();

  app.pages['/app/saved'] = { headers: { 'x-frame-options': 'DENY' }, body: '<h1>Saved</h1>' };
  for (const [path, heading] of [
    ['/app/', 'Notes'],
    ['/app/saved', 'Saved'],
  ]) {
    await page.goto(`${app.origin}/app/`);
    await pasteInBookmarklet(page, link, path);
    const { stage } = await link.stage(20_000);
    assert.equal(await (await find(stage, 'h1')).element.call('text'), heading);
    await press(page, 'End');
    await assert.rejects(stage.call('title'), /The user ended it/);
  }
});
