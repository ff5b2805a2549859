import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { serveDist } from '../../scripts/built/browser.mjs';
import { appTest, browser, storedText } from './support/app.mjs';
import { BOOKMARKLET, clickBookmarklet } from './support/bookmarklet.mjs';

const server = await serveDist({ port: 24_525 });
after(() => server.close());

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const appFrame = (page) => page.frameLocator('iframe[title="The app under test"]');
const marks = (page) =>
  page
    .getByRole('list', { name: 'Steps' })
    .getByRole('img')
    .evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel));

test('the bookmarklet records the demo across page loads; it replays green, and heals after the restyle', async () => {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack));
  // Nothing of Heal is deployed on the site.
  await page.route(/heal-.*\.js/, (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
  await page.goto(server.demoUrl);
  await page.evaluate(
    (href) => document.body.append(Object.assign(document.createElement('a'), { href, textContent: 'Bookmark' })),
    BOOKMARKLET,
  );
  await page.getByText('Bookmark', { exact: true }).click();

  const shop = appFrame(page);
  await shop.getByLabel('Email').click();
  await page.keyboard.type('ada@example.com');
  await page.keyboard.press('Tab');
  await page.keyboard.type('correct-horse-9');
  await page.keyboard.press('Enter');
  await shop.locator('li, article', { hasText: 'Fig Candle' }).getByRole('button', { name: 'Add to cart' }).click();
  await shop.getByRole('link', { name: 'Cart 1' }).click();
  await shop.getByRole('link', { name: 'Checkout' }).click();
  await shop.getByLabel('Gift wrap').click();
  await page.getByText('Tick Gift wrap').waitFor();
  await press(page, 'Finish');

  await press(page, 'Run');
  await page.getByText('Passed', { exact: true }).waitFor();
  assert.deepEqual(new Set(await marks(page)), new Set(['passed']));

  await shop.getByRole('switch', { name: 'Restyle the app' }).click();
  await page.waitForFunction(() => document.cookie.includes('restyled'));
  await press(page, 'Run again');
  await page.getByText(/Passed with \d+ heals/).waitFor();
  await page.getByText('0 AI calls').waitFor();
  assert.deepEqual(new Set(await marks(page)), new Set(['passed', 'healed']));
  assert.equal(await shop.getByLabel('Gift-wrap it').isChecked(), true);
  assert.equal((await storedText(page)).includes('correct-horse'), false);
  assert.equal(await page.evaluate(() => document.compatMode), 'CSS1Compat');
  assert.deepEqual(faults, []);
  await page.close();
});

test("the demo's own flow passes, and heals after the restyle", async () => {
  const page = await browser.newPage();
  await page.goto(server.runnerUrl);
  const run = () =>
    page.evaluate(async () =>
      heal.run(await (await fetch('demo/checkout.flow.json')).json(), { variables: { password: 'any-thing-1' } }),
    );
  const plain = await run();
  assert.deepEqual(new Set(plain.steps.map(({ status }) => status)), new Set(['passed']));
  await page.evaluate(() => (document.cookie = 'heal-demo-style=restyled; path=/'));
  const restyled = await run();
  assert.deepEqual([restyled.steps.find(({ problem }) => problem), restyled.heals.length > 5], [undefined, true]);
  await page.close();
});

const form = (headers) => ({
  '/app/': { headers, body: '<form action="two"><label>Name <input name="name"></label><button>Next</button></form>' },
  '/app/two': {
    headers,
    body: '<form action="three" method="post"><label><input type="checkbox"> Agree</label><button>Send</button></form>',
  },
  '/app/three': { headers, body: '<h1>Thank you</h1>' },
});

async function fillForm(scope) {
  await scope.getByLabel('Name').pressSequentially('Ada');
  await scope.getByRole('button', { name: 'Next' }).click();
  await scope.getByLabel('Agree').click();
  await scope.getByRole('button', { name: 'Send' }).click();
  await scope.getByText('Thank you').waitFor();
}

async function finishAndRun(app, page) {
  await press(page, 'Finish');
  await page.getByText('Tick Agree').waitFor();
  app.requests.length = 0;
  await press(page, 'Run');
  await page.getByText('Passed', { exact: true }).waitFor();
  assert.deepEqual(app.requests.slice(-3), ['GET /app/', 'GET /app/two?name=Ada', 'POST /app/three']);
}

async function watchedPage(app, url = `${app.origin}/app/`) {
  const page = await app.newPage();
  const violations = [];
  page.on(
    'console',
    (message) =>
      /Content Security Policy|Trusted/.test(message.text()) &&
      violations.push(`${message.location().url}: ${message.text()}`),
  );
  page.on('pageerror', (error) => violations.push(error.message));
  await page.goto(url);
  return { page, violations };
}

const STRICT = { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" };

appTest(
  'the bookmarklet works under a strict policy with Trusted Types, and a second click changes nothing',
  form(STRICT),
  async (app) => {
    const { page, violations } = await watchedPage(app);
    await clickBookmarklet(page);
    await appFrame(page).getByLabel('Name').waitFor();
    await clickBookmarklet(page);
    await fillForm(appFrame(page));
    await finishAndRun(app, page);
    assert.deepEqual(violations, []);
  },
);

appTest('the script tag causes no violation of a strict policy', form(STRICT), async (app) => {
  app.tag = '';
  const { page, violations } = await watchedPage(app);
  await press(page, 'Record');
  await fillForm(page);
  await finishAndRun(app, page);
  assert.deepEqual(violations, []);
});

appTest('an app that forbids frames is recorded in a window', form({ 'x-frame-options': 'DENY' }), async (app) => {
  const { page } = await watchedPage(app);
  const [popup] = await Promise.all([page.waitForEvent('popup'), clickBookmarklet(page)]);
  await fillForm(popup);
  await popup.getByRole('region', { name: 'Heal recorder' }).getByText('Check that the URL').first().waitFor();
  await finishAndRun(app, page);
});

appTest('plain http works', form(), async (app) => {
  const page = await app.newPage();
  // A name other than localhost is no secure context. The browser never looks it up: each request is answered from our server.
  await page.route('http://staging.test/**', async (route) => {
    const response = await route.fetch({ url: route.request().url().replace('http://staging.test', app.origin) });
    await route.fulfill({ response });
  });
  await page.goto('http://staging.test/app/');
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await clickBookmarklet(page);
  await fillForm(appFrame(page));
  await finishAndRun(app, page);
});

async function loader(app) {
  const page = await app.newPage({ userAgent: 'Mozilla/5.0 Firefox/150.0' });
  await page.goto(`${server.runnerUrl}#/install`);
  const url = await page.getByRole('link', { name: 'Record with Heal' }).getAttribute('href');
  assert.ok(url.length < 65_536, 'Firefox stores no more');
  return url;
}

appTest('the short loader fetches Heal from its own server', form(), async (app) => {
  const { page } = await watchedPage(app);
  await clickBookmarklet(page, await loader(app));
  await fillForm(appFrame(page));
  await finishAndRun(app, page);
});

appTest(
  'the short loader explains a policy that blocks it',
  form({ 'content-security-policy': "script-src 'self'" }),
  async (app) => {
    const { page } = await watchedPage(app);
    const url = await loader(app);
    const [dialog] = await Promise.all([page.waitForEvent('dialog'), clickBookmarklet(page, url)]);
    assert.match(dialog.message(), /Content Security Policy/);
  },
);

appTest(
  'a policy that allows no frames and no requests leads to a window',
  form({ 'content-security-policy': "default-src 'none'" }),
  async (app) => {
    const { page } = await watchedPage(app);
    const [popup] = await Promise.all([page.waitForEvent('popup'), clickBookmarklet(page)]);
    await fillForm(popup);
    await finishAndRun(app, page);
  },
);

appTest(
  'where Trusted Types forbid our markup, the script still records, and says what to allow',
  form({ 'content-security-policy': "require-trusted-types-for 'script'; trusted-types app" }),
  async (app) => {
    const flow = await app.record(
      async (page) => {
        await page.getByText('add lit-html').first().waitFor();
        await fillForm(page);
      },
      { toolbar: true },
    );
    await app.replayGreen(flow);
  },
);
