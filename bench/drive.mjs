import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

export function browserOptions() {
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROME_PATH ?? onPath.find(existsSync);
  if (!executablePath) throw new Error('No Chromium found: put it on PATH or set CHROME_PATH');
  const args = [
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
    '--disable-quic',
    '--no-first-run',
  ];
  return { executablePath, args };
}

export const launch = () => chromium.launch(browserOptions());

/** A page with empty storage that can reach loopback addresses only. */
export async function newPage(browser, viewport = { width: 1280, height: 900 }) {
  const context = await browser.newContext({ viewport, locale: 'en-US', timezoneId: 'UTC' });
  await context.route(
    (url) => !/^127\.0\.0\.1$|(^|\.)localhost$/.test(url.hostname),
    (route) => route.abort(),
  );
  context.setDefaultTimeout(45_000);
  return context.newPage();
}

/** Waits until the step's element is there and the page has had no mutation or running animation for a moment. */
export async function settle(page, step, version) {
  if (step[version]) await page.locator(step[version]).waitFor({ state: 'attached' });
  await page.waitForLoadState();
  await page.evaluate(async () => {
    const deadline = Date.now() + 2000;
    let changed = true;
    const observer = new MutationObserver(() => (changed = true));
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    const animating = () =>
      document.getAnimations().some((a) => a.playState === 'running' && a.effect.getTiming().iterations < Infinity);
    while ((changed || animating()) && Date.now() < deadline) {
      changed = false;
      await new Promise((done) => setTimeout(done, 200));
    }
    observer.disconnect();
  });
}

/** Performs one step with trusted input. `scope` is the page, or the frame that shows the app. */
export async function perform(scope, step, version) {
  if (step[version] === null) return;
  const target = scope.locator(step[version]);
  if (step.do === 'fill' || step.do === 'press') return target[step.do](step.value);
  // Type-ahead, since selectOption() dispatches untrusted events.
  if (step.do === 'select') return target.pressSequentially(step.value);
  if (step.do === 'drag') return target.dragTo(scope.locator(step.to[version]), { steps: 12 });
  const page = target.page();
  if (step.do === 'keys') return page.keyboard.type(step.value, { delay: 60 });
  if (step.do === 'back') return page.goBack();
  if (step.do === 'wheel')
    return target
      .hover()
      .then(() => page.mouse.wheel(0, step.value))
      .then(() => page.waitForTimeout(500));
  if (step.do === 'slide') return slide(target, step.value);
  return target[step.do](step.value);
}

/** From one point to another, as shares of the element's box, with an optional held key and a pause after the press. */
async function slide(target, { from, to, key, hold = 0 }) {
  const [page, box] = [target.page(), await target.boundingBox()];
  const at = ([x, y]) => [box.x + x * box.width, box.y + y * box.height];
  await page.mouse.move(...at(from));
  if (key) await page.keyboard.down(key);
  await page.mouse.down();
  await page.waitForTimeout(hold);
  await page.mouse.move(...at(to), { steps: 12 });
  await page.mouse.up();
  if (key) await page.keyboard.up(key);
}

/**
 * Runs in the page. Would doing `action` on `found` operate the control `truth`? Typing needs the very element.
 * Pointing also accepts a part of the control, its label, or a wrapper whose centre lies on it.
 */
export function sameControl(found, { truth, action }) {
  if (found === truth) return true;
  if (['fill', 'press', 'select'].includes(action)) return false;
  const within = (node, outer) =>
    !!node && (node === outer || within(node.assignedSlot ?? node.parentNode ?? node.host, outer));
  if (within(found, truth) || found.control === truth || truth.control === found) return true;
  const [a, b] = [found.getBoundingClientRect(), truth.getBoundingClientRect()];
  const [x, y] = [a.left + a.width / 2, a.top + a.height / 2];
  return within(truth, found) && x >= b.left && x <= b.right && y >= b.top && y <= b.bottom;
}
