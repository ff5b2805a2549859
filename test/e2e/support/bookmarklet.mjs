import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';

export const BOOKMARKLET = await readFile(new URL('../../../dist/heal-bookmarklet.txt', import.meta.url), 'utf8');

/** As a click on a bookmark: the page's policy does not stop the code, but applies to all that it does. */
export async function clickBookmarklet(page, url = BOOKMARKLET) {
  const session = await page.context().newCDPSession(page);
  const expression = decodeURIComponent(url.slice('javascript:'.length));
  const { exceptionDetails } = await session.send('Runtime.evaluate', {
    expression,
    userGesture: true,
    allowUnsafeEvalBlockedByCSP: false,
  });
  assert.equal(exceptionDetails, undefined);
}
