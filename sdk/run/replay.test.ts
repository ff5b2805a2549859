import { expect } from '@open-wc/testing';
import { deleteDB } from 'idb';
import { until } from '../../test/support/until.mjs';
import { EMPTY_APP_STATE } from '../model/app-state.js';
import { readAppState } from '../frame-stage/app-data/app-state.js';
import { readBackup, saveBackup, saveStartState } from '../store/app-states.js';
import { recoverOldBackup } from './app-data.js';
import { replayInBrowser } from './replay.js';

const FOLDER = '/test-fixtures/storage/';
const open = { command: 'goto', args: { url: `${FOLDER}index.html` } };
const click = (selector) => ({ command: 'click', args: { target: { name: selector, locators: [`css=${selector}`] } } });
const see = (text) => ({ command: 'assertPageText', args: { text } });
const count = async (step) => [...countInPage(window, step), ...(await countStored(window, step))].join(' ');

async function replay(start, steps, options = {}) {
  const container = document.body.appendChild(document.createElement('div'));
  Object.assign(container.style, { position: 'fixed', inset: '0' });
  const numbered = [open, ...steps].map((step, index) => ({ id: `s${index}`, ...step }));
  const flow = { format: 1, id: 'counters', name: 'Counters', start, secrets: [], steps: numbered };
  const { run, stage } = await replayInBrowser(flow, { container, ...options });
  const shown = stage.window.document.body.innerText;
  await stage.close();
  container.remove();
  expect(run.steps.find(({ problem }) => problem)?.problem, shown).to.equal(undefined);
  return run;
}

async function names() {
  const files = await Array.fromAsync((await navigator.storage.getDirectory()).keys());
  const databases = (await indexedDB.databases()).map(({ name }) => name);
  const buckets = (await navigator.storageBuckets?.keys()) ?? [];
  return [files, databases.sort(), await caches.keys(), Object.keys(localStorage).sort(), buckets];
}

describe("a replay and the user's data", () => {
  before(() => import(`${FOLDER}counters.js`));

  afterEach(async () => {
    localStorage.clear();
    sessionStorage.clear();
    for (const name of ['count', 'other']) document.cookie = `${name}=; path=/; max-age=0`;
    for (const name of await caches.keys()) await caches.delete(name);
    for (const registration of await navigator.serviceWorker.getRegistrations()) await registration.unregister();
    await deleteDB('counters');
    await (await navigator.storage.getDirectory()).removeEntry('counters', { recursive: true }).catch(() => {});
  });

  for (const mode of ['frame', 'window']) {
    it(`gives the app and its workers storage of their own in a ${mode}, in each way to start`, async () => {
      await count(1);
      await saveStartState('counters', await readAppState('/'));
      await count(4);
      document.cookie = 'count=5; path=/; max-age=99999; samesite=strict';
      const [before, cookie] = [await names(), await cookieStore.get('count')];
      for (const [start, counts] of [
        ['fresh', '1 1 1 1 1 1 2 2 2 3 3 3 after none'],
        [undefined, '2 2 2 2 6 6 3 7 7 4 8 8 after 1'],
        ['current', '6 6 6 6 6 6 7 7 7 8 8 8 after 5'],
      ]) {
        await replay(start, [click('a'), click('button'), see(`Counted ${counts}.`)], { mode });
        expect(await count(0)).to.equal('5 5 5 5 5 5');
        expect(await names()).to.deep.equal(before);
      }
      const { expires = 0, ...attributes } = await cookieStore.get('count');
      expect(cookie).to.include(attributes);
      expect(expires).to.be.closeTo(cookie.expires ?? 0, 1000);
    });

    it(`sees the server's pages in a ${mode}, and leaves the user's service worker and its cache`, async () => {
      const stale = new Response('<p>From the cache</p>', { headers: { 'content-type': 'text/html' } });
      await (await caches.open('shell')).put(open.args.url, stale);
      const registration = await navigator.serviceWorker.register(`${FOLDER}cache-first.js`);
      await until(() => registration.active);

      const counted = see('Counted 1 1 1 1 1 1 2 2 2 3 3 3 after none.');
      await replay('fresh', [see('From the server'), click('a'), click('button'), counted], { mode });

      expect(await caches.keys()).to.deep.equal(['shell']);
      expect(localStorage.length).to.equal(0);
      const [kept] = await navigator.serviceWorker.getRegistrations();
      await until(() => kept.active);
      const frame = document.body.appendChild(Object.assign(document.createElement('iframe'), { src: open.args.url }));
      await new Promise((loaded) => (frame.onload = loaded));
      expect(frame.contentDocument.body.innerText).to.equal('From the cache');
      frame.remove();
    });
  }

  it('keeps what the user writes meanwhile, also under the names that the replay uses', async () => {
    await count(1);
    const beforeRestore = async () => {
      document.cookie = 'other=mine; path=/';
      await count(10);
      document.cookie = 'count=11; path=/';
    };
    await replay('fresh', [click('button'), see('Counted'), { command: 'wait', args: { seconds: 0.3 } }], {
      beforeRestore,
    });
    expect(await count(0)).to.equal('11 11 11 11 11 11');
    expect(document.cookie).to.contain('other=mine');
  });

  it('keeps isolating the pages that load after the last step', async () => {
    const beforeRestore = async ({ window: app }) => {
      app.location.search = 'later';
      await until(() => app.location.search && app.document.readyState === 'complete');
      expect(app.countInPage(app)).to.deep.equal([2, 2, 2]);
    };
    await replay('fresh', [click('button'), see('Counted')], { beforeRestore });
    expect([localStorage.length, document.cookie]).to.deep.equal([0, '']);
  });

  it("keeps a flow's storage commands to the replay", async () => {
    await count(5);
    const steps = [
      { command: 'deleteCookies', args: {} },
      { command: 'deleteStorage', args: {} },
      { command: 'setCookie', args: { name: 'other', value: 'replay' } },
      click('button'),
      see('Counted 1 6'),
    ];
    await replay('current', steps);
    expect([await count(0), document.cookie]).to.deep.equal(['5 5 5 5 5 5', 'count=5']);
  });

  it("adds what is missing from version 1's backup, and asks before it writes over anything", async () => {
    const backUp = (localStorage) => saveBackup({ state: { ...EMPTY_APP_STATE, localStorage }, savedAt: 1 });
    await backUp({ draft: 'kept' });
    expect([await recoverOldBackup(), await readBackup()]).to.deep.equal([undefined, undefined]);

    await backUp({ draft: 'older', theme: 'dark' });
    const backup = await recoverOldBackup();
    expect({ ...localStorage }).to.deep.equal({ draft: 'kept', theme: 'dark' });
    await backup.restore();
    expect([localStorage.draft, await readBackup()]).to.deep.equal(['older', undefined]);
  });
});
