// The ways to record a job of whole.mjs. Each opens the app, awaits `job(page, frame)`, and gives the flow's JSON.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { healBin, SDK_TAG, sdkFolder } from './options.mjs';
import { throughHealStart } from './whole-host.mjs';

const finish = (page) => page.getByRole('button', { name: 'Finish', exact: true }).click();

const storedFlow = () =>
  new Promise((resolve) => {
    indexedDB.open('heal-sdk').onsuccess = ({ target: { result: database } }) => {
      const request = database.transaction('flows').objectStore('flows').getAll();
      request.onsuccess = () => resolve(JSON.stringify(request.result[0].flow));
    };
  });

export const RECORDERS = {
  async tag({ page, site, url, name, job }) {
    site.inject = SDK_TAG;
    await page.goto(url);
    await page.evaluate((name) => heal.record.start({ name }), name);
    await job(page);
    return page.evaluate(async () => JSON.stringify(await heal.record.stop(), null, 1));
  },

  /** For an app that lets itself be framed. */
  async bookmarklet({ page, url, job }) {
    await page.goto(url);
    const code = readFileSync(join(sdkFolder, 'heal-bookmarklet.txt'), 'utf8').slice('javascript:'.length);
    const session = await page.context().newCDPSession(page);
    await session.send('Runtime.evaluate', { expression: decodeURIComponent(code), userGesture: true });
    await job(page, page.frameLocator('iframe[title="The app under test"]'));
    await finish(page);
    await page.getByRole('button', { name: 'Run', exact: true }).waitFor();
    return page.evaluate(storedFlow);
  },

  command: ({ page, url, folder, job }) =>
    throughHealStart(
      healBin(),
      url,
      folder,
      async (start, flows) => {
        // A person drags the toolbar off the buttons that it covers.
        await page.context().addInitScript(() => sessionStorage.setItem('heal:toolbar', '500,9999,1'));
        await page.goto(start);
        await job(page);
        await finish(page);
        const saved = () => readdirSync(flows).find((name) => name.endsWith('.flow.json'));
        for (let tries = 0; tries < 100 && !saved(); tries++) await sleep(100);
        return readFileSync(join(flows, saved()), 'utf8');
      },
      { records: true },
    ),
};
