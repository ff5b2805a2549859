// What the app watcher of exported tests has in both languages. It follows the rules of sdk/checks/app-errors.ts.

/** Runs in each page. `appReacted` is false from a press until the page changes. */
export const NOTE_REACTIONS = `addEventListener('pointerdown', () => {
  let home = window;
  while (home.frameElement) home = home.parent;
  home.appReacted = false;
  const observer = new MutationObserver(() => { home.appReacted = true; observer.disconnect(); });
  (function watch(root) {
    observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
    for (const { shadowRoot, contentDocument } of root.querySelectorAll('*'))
      if (shadowRoot || contentDocument) watch(shadowRoot || contentDocument);
  })(home.document);
}, true)`;

/** A host name's last two or three labels, so that the app's API counts as the app. */
export const SITE = String.raw`[^.]+\.((com?|org|net|ac|gov|edu|ne|or)\.[a-z]{2}|[a-z][^.]*)$`;

/** Browsers report these as errors, and working apps have them. A failed fetch is judged by its request. */
export const HARMLESS_ERROR =
  'ResizeObserver loop|AbortError|Script error|Failed to fetch|NetworkError when|Load failed';

/** Runs in the page. A shadow root may show what `innerText` lacks. */
export const IS_BLANK = `!document.body?.innerText.trim() && ![...document.querySelectorAll('body *')].some((one) => one.checkVisibility() && (one.shadowRoot || one.matches('img, svg, canvas, video, iframe, input, textarea, select, button')))`;

/** Runs in the page. While one panel fades out and the next fades in, a locator matches in both, and Playwright does not try again. */
export const SHORT_ANIMATIONS = `Promise.race([Promise.allSettled(document.getAnimations().filter((one) => one.playState === 'running' && one.effect.getComputedTiming().endTime <= 1000).map((one) => one.finished)), new Promise((done) => setTimeout(done, 1000))]).then(() => true)`;
