import type { BrowserContext } from 'playwright-core';
import { refusal, type HealError } from '../../../sdk/model/problem.js';
import type { StageTools } from '../../../sdk/stage/tools/stage-tools.js';
import { firstLine } from '../../browser/first-line.js';

type StorageTools = Pick<StageTools, 'cookies' | 'setCookie' | 'deleteCookies' | 'readState' | 'writeState'>;

const failed = (what: string, why: string, next: string): HealError => refusal('storage-failed', what, why, next);

export const playwrightStorageTools = (context: () => BrowserContext): StorageTools => ({
  cookies: async () =>
    (await context().cookies()).map(({ name, value, domain, path, expires, httpOnly, secure, sameSite }) => ({
      name, value, domain, path, expires, httpOnly, secure, sameSite,
    })), // prettier-ignore

  async setCookie(cookie, url) {
    const refused = (why: string): HealError =>
      failed(`Could not set the cookie "${cookie.name}".`, why, 'Check its domain and its attributes.');
    await context()
      .addCookies([{ ...cookie, domain: cookie.domain ?? new URL(url).hostname }])
      .catch((error: unknown) => Promise.reject(refused(firstLine(error))));
    const { expires = -1 } = cookie;
    if (expires >= 0 && expires * 1000 <= Date.now()) return;
    // The browser drops some without a word, such as one with SameSite=None that is not secure.
    if (!(await context().cookies()).some(({ name, value }) => name === cookie.name && value === cookie.value))
      throw refused('The browser refused it.');
  },

  async deleteCookies(cookies) {
    for (const { name, domain, path } of cookies) await context().clearCookies({ name, domain, path });
  },

  readState: async () => ({ state: await context().storageState({ indexedDB: true }), skipped: [] }),

  async writeState(state) {
    const what = 'Could not restore the state.';
    if (!('setStorageState' in context()))
      throw failed(what, 'This version of Playwright cannot change the state of an open browser.', 'Update it.');
    await context()
      .setStorageState(state)
      .catch((error: unknown) => Promise.reject(failed(what, firstLine(error), 'Save the state again.')));
    return { skipped: [] };
  },
});
