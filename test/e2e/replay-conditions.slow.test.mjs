import assert from 'node:assert/strict';
import { until } from '../support/until.mjs';
import { appTest, failureOf, withTimeout, storedText } from './support/app.mjs';

appTest(
  'a sliding panel that then takes the focus gets the right values, beside an endless spinner',
  `<style>@keyframes spin { to { rotate: 360deg } } form { translate: -400px; transition: translate 400ms } form.open { translate: 0 }</style>
   <p style="animation: spin 1s infinite; width: 20px" id="spinner">|</p><button onclick="panel.className = 'open'; setTimeout(() => panel.first.focus(), 400)">Edit</button>
   <form id="panel" onsubmit="log(first.value, last.value); return false"><input name="first" aria-label="First"><input name="last" aria-label="Last"><button>Save</button></form>
   <script>(function tick() { spinner.dataset.at = Date.now(); requestAnimationFrame(tick) })()</script>`,
  async (app) => {
    const { logged } = await app.roundTrip(async (page) => {
      await page.getByText('Edit').click();
      await page.waitForFunction(() => document.activeElement.name === 'first');
      await page.getByLabel('Last').pressSequentially('Lovelace');
      await page.getByLabel('First').pressSequentially('Ada');
      await page.getByText('Save').click();
    });
    assert.deepEqual(logged, ['Ada Lovelace']);
  },
);

const LATE = {
  body: "document.querySelector('button').addEventListener('click', ({ target }) => { log('bought'); target.after('Thanks') }); window.ready = true",
  delay: 1500,
};
for (const [how, loader] of Object.entries({
  'an async script': '<script async src="late.js"></script>',
  'a script that is added later': `<script>onload = () => document.body.append(Object.assign(document.createElement('script'), { src: 'late.js' }))</script>`,
  'import()': `<script>onload = () => import('./late.js')</script>`,
})) {
  appTest(
    `a button whose handler comes with ${how} is clicked once, when it is there`,
    { '/app/': `<button>Buy</button>${loader}`, '/app/late.js': LATE },
    async (app) => {
      await app.roundTrip(async (page) => {
        await page.waitForFunction(() => window.ready);
        await page.getByText('Buy').click();
      });
    },
  );
}

appTest(
  'a copy button that the browser refuses fails its step',
  // The test's own calls count as a real gesture, so the refusal has to come from a policy.
  {
    '/app/': {
      headers: { 'permissions-policy': 'clipboard-write=()' },
      body: `<button onclick="navigator.clipboard.writeText('x').catch(() => {})">Copy</button>`,
    },
  },
  async (app) => {
    const { run } = await app.replay(await app.record((page) => page.getByText('Copy').click()));
    assert.equal(failureOf(run).code, 'needs-real-input');
  },
);

const TWO_PAGES = (first) => ({ '/app/': first, '/app/two': '<button onclick="log(2)">Two</button>' });
const throughBoth = async (page) => {
  await page.getByText('Next').click();
  await page.getByText('Two').click();
};

appTest('a link to _top stays in the frame', TWO_PAGES('<a href="two" target="_top">Next</a>'), async (app) => {
  const { runner } = await app.roundTrip(throughBoth);
  assert.match(runner.url(), /heal-runner/);
});

for (const [how, first] of Object.entries({
  'breaks out of frames':
    '<script>if (top !== self) { document.documentElement.hidden = true; top.location = location }</script><a href="two">Next</a>',
  'forbids frames': { headers: { 'x-frame-options': 'DENY' }, body: '<a href="two">Next</a>' },
})) {
  appTest(`an app that ${how} runs in a window, and the run says why`, TWO_PAGES(first), async (app) => {
    const { run } = await app.roundTrip(throughBoth);
    assert.match(run.notes.join(), /runs in a window.*(top\.location|X-Frame-Options: DENY)/);
  });
}

appTest(
  'a later page that forbids frames, or a redirect to another origin, is named',
  TWO_PAGES('<a href="two">Next</a>'),
  async (app) => {
    const flow = await app.record(throughBoth);
    app.pages['/app/two'] = { headers: { 'content-security-policy': "frame-ancestors 'none'" }, body: 'Two' };
    assert.match(failureOf((await app.replay(flow)).run).why, /\/app\/two is served with "frame-ancestors 'none'"/);

    app.pages['/app/sign-in'] = 'Sign in';
    app.deploy({ status: 302, headers: { location: `${app.otherOrigin}/app/sign-in` } });
    const { what, next } = failureOf((await app.replay(flow)).run);
    assert.equal(what, '/app/ redirects to another origin.');
    assert.match(next, /Sign in first/);
  },
);

/** A browser under test keeps every tab visible, so this does to the pages what a hidden tab would. */
function hideTab() {
  const state = top.hiding ?? (top.hiding = { hidden: true, frames: [] });
  Object.defineProperty(Document.prototype, 'hidden', { get: () => state.hidden });
  const { setTimeout: timer, requestAnimationFrame: frame } = window;
  window.setTimeout = (work, delay, ...rest) =>
    timer(work, state.hidden ? Math.max(delay ?? 0, 60_000) : delay, ...rest);
  window.requestAnimationFrame = (work) => (state.hidden ? state.frames.push(() => frame(work)) : frame(work));
}

appTest(
  'in a hidden tab the run keeps going, and pauses where the app stalls',
  `<input aria-label="Name" onblur="log(this.value)"><button onclick="log('asked'); requestAnimationFrame(() => done.hidden = false)">Ask</button><button id="done" hidden onclick="log('done')">Done</button>`,
  async (app) => {
    const flow = await app.record(async (page) => {
      await page.getByLabel('Name').pressSequentially('Ada');
      await page.getByText('Ask').click();
      await page.getByText('Done').click();
    });
    const page = await app.newPage();
    await page.goto(`${app.origin}/heal/heal-runner.html`);
    await page.addInitScript(hideTab);
    await page.evaluate(hideTab);
    const replay = app.replayGreen(withTimeout(flow), { page });
    const paused = () =>
      document.querySelector('heal-runner').app.runner.live?.log.events.some(({ type }) => type === 'paused');
    await until(() => page.evaluate(paused));
    await page.evaluate(() => ((window.hiding.hidden = false), window.hiding.frames.forEach((resume) => resume())));
    assert.deepEqual((await replay).logged, ['Ada', 'asked', 'done']);
  },
);

const COUNTER = `<button onclick="count()">Count</button><script>
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const opening = indexedDB.open('notes', 3);
  opening.onupgradeneeded = () => opening.result.createObjectStore('notes', { keyPath: 'id' }).createIndex('id', 'id');
  const opened = done(opening);
  const cookie = (name) => Number(document.cookie.match(name + '=(\\\\d+)')?.[1] ?? 0);
  async function read() {
    const notes = await done((await opened).transaction('notes').objectStore('notes').count());
    return [Number(localStorage.count ?? 0), Number(sessionStorage.count ?? 0), cookie('root'), cookie('folder'), notes];
  }
  async function count() {
    const [local, session, root, folder, notes] = await read();
    localStorage.count = local + 1;
    sessionStorage.count = session + 1;
    document.cookie = 'root=' + (root + 1) + '; path=/; max-age=9999';
    document.cookie = 'folder=' + (folder + 1);
    await done((await opened).transaction('notes', 'readwrite').objectStore('notes').add({ id: notes }));
    log(await read());
    document.body.append('Counted ' + logged.length);
  }</script>`;

async function recordCount(app) {
  const page = await app.newPage();
  app.tag = 'data-ui="off"';
  await page.goto(`${app.origin}/app/`);
  await page.evaluate(() => window.count());
  await page.reload();
  const flow = await app.record(
    async () => {
      await page.getByText('Count', { exact: true }).click();
      await page.getByText('Counted 1').waitFor();
    },
    { page },
  );
  await page.evaluate(() => window.count());
  flow.steps.push({ id: 'counted', command: 'assertPageText', args: { text: 'Counted 1' } });
  const own = async () => {
    await page.goto(`${app.origin}/app/`);
    return String(await page.evaluate(() => window.read()));
  };
  return { page, flow, own };
}

appTest(
  "a replay starts from the recording's storage, or from none, and the user's own data stays",
  COUNTER,
  async (app) => {
    const { page, flow, own } = await recordCount(app);
    assert.doesNotMatch(JSON.stringify(flow), /localStorage|folder=/);
    for (const [start, counts] of [
      [undefined, '2,2,2,2,2'],
      [undefined, '2,2,2,2,2'],
      ['fresh', '1,1,1,1,1'],
      ['current', '4,4,4,4,4'],
    ]) {
      const { logged, run, frame } = await app.replayGreen({ ...flow, start }, { page });
      assert.deepEqual(logged, [counts], `start: ${start}`);
      assert.equal(/HttpOnly/.test(run.notes.join()), start !== 'current');
      // The app that stays on show keeps what it had, and cannot touch the user's data.
      assert.equal(await frame.evaluate(() => localStorage.count++), Number(counts[0]));
    }
    assert.equal(await own(), '3,3,3,3,3');
    assert.match(await storedText(page), /"name":"Test"/);
  },
);

const hugeTable = `(rows) => '<table>' + Array.from({ length: rows }, (_, row) => '<tr><td>Row ' + row + '<td><b>a</b><td><b>b</b><td><b>c</b><td><b>d</b>').join('') + '</table>'`;

appTest(
  'capture backs off from huge changes and says so, and the steps are unchanged',
  `<button onclick="main.innerHTML = (${hugeTable})(600); log('swapped')">Swap</button><main id="main"></main>`,
  async (app) => {
    const act = async (page) => {
      for (let swap = 0; swap < 5; swap++) {
        await page.getByText('Swap').press('Enter');
      }
    };
    const { run, words } = await app.roundTrip(act);
    assert.equal(words.length, 5);
    assert.match(run.notes.join(), /capture has a gap/);
  },
);

appTest(
  'a click deep in a page of 50,000 look-alike elements is recorded and replayed',
  `<main id="main"></main><script>
    main.innerHTML = ('<div class="box">'.repeat(40) + 'x' + '</div>'.repeat(40)).repeat(1250);
    main.onclick = ({ target }) => log([...main.children].findIndex((tree) => tree.contains(target)));</script>`,
  async (app) => {
    const { logged, run } = await app.roundTrip((page) => page.locator('main > div').nth(20).click());
    assert.deepEqual(logged, ['20']);
    assert.match(run.notes.join(), /not captured/);
  },
);

appTest(
  'a press on the blank part of a tall page lands there again, and never on a control',
  `<main onclick="log(event.target.localName, Math.round(event.pageY))" style="height: 4000px; position: relative">
     <div onclick="log('advert')" style="position: absolute; top: 1500px; width: 100%; height: 1000px"></div></main>`,
  async (app) => {
    const { flow } = await app.roundTrip((page) => page.locator('main').click({ position: { x: 300, y: 3400 } }));
    app.deploy(app.pages['/app/'].replace('top: 1500px', 'top: 3000px'));
    assert.equal((await app.replay(withTimeout(flow))).logged.includes('advert'), false);
  },
);

appTest(
  'a step gets as long as the app took in the recording, and does not heal before then',
  `<button onclick="let ticks = 0; const timer = setInterval(() => ++ticks === 12 && (clearInterval(timer), draw()), 500)">Export</button><main></main>
   <script>const draw = () => document.querySelector('main').insertAdjacentHTML('beforeend', '<button id="get" onclick="log(1)">Download</button>')</script>`,
  async (app) => {
    const flow = await app.record(async (page) => {
      await page.getByText('Export').click();
      await page.getByText('Download').click();
    });
    app.deploy(app.pages['/app/'].replace('<main>', '<main><button onclick="log(0)">Download</button>'));
    assert.deepEqual((await app.replayGreen(flow)).logged, ['1']);
  },
);
