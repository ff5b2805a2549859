import { documentOf } from '../../dom/frames.js';
import { sleep } from '../../runtime/clock.js';

const TIMEOUT_MS = 1000;

/**
 * Fills a blank page with an `<embed>`, and returns the window in it. No service worker sees what that window loads:
 * https://w3c.github.io/ServiceWorker/#handle-fetch. Undefined where the page's policy forbids embeds.
 */
export async function embedIn(page: Window): Promise<Window | undefined> {
  const embed = Object.assign(page.document.createElement('embed'), { type: 'text/html', src: 'about:blank' });
  Object.assign(embed.style, { position: 'fixed', inset: '0', width: '100%', height: '100%' });
  let refused = false;
  page.document.addEventListener('securitypolicyviolation', () => (refused = true));
  page.document.body.append(embed);
  for (const deadline = performance.now() + TIMEOUT_MS; !refused && performance.now() < deadline; await sleep(5)) {
    // It gets its window when it is laid out.
    embed.getBoundingClientRect();
    if (page.length && documentOf(page[0])?.readyState === 'complete') return page[0];
  }
  return undefined;
}
