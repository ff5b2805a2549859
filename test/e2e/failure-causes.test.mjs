import assert from 'node:assert/strict';
import { appTest, withTimeout, wordsOf } from './support/app.mjs';

const DENY = { 'x-frame-options': 'DENY', 'cross-origin-opener-policy': 'same-origin' };
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };
const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

appTest(
  'a redirect, an invalid field, a toast and a refused request are named first',
  {
    '/app/': `<form onsubmit="event.preventDefault(); fetch('/save', { method: 'POST' }).then(({ ok }) => ok ? (location = '/app/done') : toast())">
        <label>Name <input></label><label>City <input></label><button>Save</button></form>
      <section aria-live="polite"><ol id="toasts" style="position: fixed"></ol></section>
      <script>const toast = () => { toasts.innerHTML = '<li>That name is taken</li>'; setTimeout(() => (toasts.innerHTML = ''), 400) }</script>`,
    '/app/done': 'Done',
    '/app/home': 'Welcome back',
    '/save': '',
  },
  async (app) => {
    const form = app.pages['/app/'];
    const flow = await app.record(async (page) => {
      await page.getByLabel('Name').pressSequentially('Ada');
      await press(page, 'Save');
      await page.waitForURL(/done/);
    });
    const causes = async () => (await app.problemsOnBoth(withTimeout(flow))).map(({ what }) => what);

    app.deploy({ status: 302, headers: { location: '/app/home' } });
    const [inPage, inCli] = await app.problemsOnBoth(withTimeout(flow));
    assert.equal(inCli.what, '/app/ redirected to /app/home, and this step was recorded at /app/.');
    assert.match(inPage.next, /HttpOnly session/);

    app.deploy(form.replace('City <input', 'City <input required'));
    assert.deepEqual(new Set(await causes()), new Set(['City is required and empty.']));

    app.deploy(form);
    app.pages['/save'] = { status: 422 };
    for (const what of await causes()) assert.match(what, /That name is taken.*422|422.*That name is taken/);
  },
);

appTest(
  'a toast in a live region without a box is offered as a check, also where the app has replaced Promise',
  `<script>window.Promise = class extends Promise {}</script>
   <button onclick="toasts.innerHTML = '<li>Event created</li>'">Add</button>
   <section aria-live="polite"><ol id="toasts" style="position: fixed; top: 50px"></ol></section>`,
  async (app) => {
    await app.record(
      async (page) => {
        await press(page, 'Add');
        await page.getByRole('region', { name: 'Heal recorder' }).getByText('Event created').waitFor();
        assert.equal(await page.getByText('could not be captured').count(), 0);
      },
      { toolbar: true },
    );
  },
);

appTest(
  '"Stay" is recorded, and a replay stays too',
  {
    '/app/': `<a href="/app/away">Leave</a><button onclick="log('saved')">Save</button><script>onbeforeunload = () => 'Unsaved'</script>`,
    '/app/away': 'Away',
  },
  async (app) => {
    await app.roundTripOnBoth(async (page) => {
      const asked = page.waitForEvent('dialog').then((dialog) => dialog.dismiss());
      await Promise.all([asked, page.getByText('Leave').click({ noWaitAfter: true })]);
      await press(page, 'Save');
    });
  },
);

appTest(
  'an automatic URL check keeps the names of pages, and not data',
  `<button onclick="history.pushState(0, '', '/app/invoices/ZHJhZnQudHh0/editLines')">Open</button>`,
  async (app) => {
    const flow = await app.record((page) => press(page, 'Open'));
    assert.equal(wordsOf(flow).at(-1), 'Check that the URL is /app/invoices/*/editLines');
  },
);

for (const [needs, headers, cause] of [
  ['its own window', DENY, /Cross-Origin-Opener-Policy, and refuses frames/],
  ['cross-origin isolation', ISOLATED, /needs cross-origin isolation/],
]) {
  const body = `<button onclick="if (${headers === ISOLATED}) new SharedArrayBuffer(1); this.after('Done')">Start</button>`;
  appTest(
    `the launcher hosts the run of an app that needs ${needs}, and the runner page says so`,
    { '/app/': { headers, body } },
    async (app) => {
      const flow = await app.record((page) => press(page, 'Start'), { toolbar: true });
      const { page } = app;
      await press(page, 'Flows');
      await page.getByRole('link', { name: 'Test' }).click();
      await press(page, 'Run');
      await page.getByText('Passed', { exact: true }).waitFor();

      const { problem } = (await app.replay(withTimeout(flow))).run.steps.find(({ problem }) => problem);
      assert.match(`${problem.what} ${problem.why}`, cause);
      assert.match(problem.next, /launcher/);
    },
  );
}

appTest(
  "the runner page opens where a service worker answers its URL with the app's shell",
  {
    '/app/': `<button>Start</button><script>navigator.serviceWorker.register('/shell.js')</script>`,
    '/shell.js': `onactivate = () => clients.claim();
      addEventListener('fetch', (event) => event.request.mode === 'navigate' && event.respondWith(fetch('/app/')))`,
  },
  async (app) => {
    app.tag = '';
    const page = await app.newPage();
    await page.goto(`${app.origin}/app/`);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.goto(`${app.origin}/heal/heal-runner.html#/settings`);
    await page.getByRole('heading', { name: 'Settings', level: 1 }).waitFor();
  },
);
