import type { CDPSession, Page } from 'playwright-core';
import type { Stage } from '../../../sdk/stage/stage.js';
import type { ElementHandle } from '../../../sdk/injected/remote.js';
import { screenshotArea } from '../../../sdk/stage/tools/screenshot-area.js';
import type { Screenshot, ScreenshotOptions } from '../../../sdk/stage/tools/stage-tools.js';
import { placeOf } from '../real-input.js';

export interface ScreenshotTarget {
  page: Page;
  call: Stage['call'];
  /** The session that emulates a device. Playwright's own screenshot would end the emulation. */
  session: CDPSession | undefined;
  timeout: number;
}

export async function takeScreenshot(
  { page, call, session, timeout }: ScreenshotTarget,
  options: ScreenshotOptions,
  element?: ElementHandle,
): Promise<Screenshot> {
  const { type, quality, fullPage } = options;
  const corners =
    element && (await Promise.all((await element.call('corners')).map((point) => placeOf({ element, point }))));
  const [extent, { deviceScaleFactor: ratio }] = await Promise.all([call('extent'), call('device')]);
  const scale = options.scale === 'device' ? ratio : 1;
  const { area, cut } = screenshotArea(extent, { ...options, corners, scale });
  const { view } = extent;
  const inView = { ...area, x: area.x - view.x, y: area.y - view.y };
  const fits =
    Math.min(inView.x, inView.y) > -1 &&
    inView.x + area.width < view.width + 1 &&
    inView.y + area.height < view.height + 1;
  if (session) {
    const clip = { ...area, scale: scale / ratio };
    const { data } = await session.send('Page.captureScreenshot', {
      format: type,
      quality,
      clip,
      captureBeyondViewport: !fits,
    });
    return { base64: data, cut };
  }
  const part = !element && !fullPage && !cut ? {} : { fullPage: !fits, clip: fits ? inView : area };
  const file = await page.screenshot({ type, quality, scale: options.scale, timeout, ...part });
  return { base64: file.toString('base64'), cut };
}
