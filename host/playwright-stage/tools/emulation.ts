import type { CDPSession, Page } from 'playwright-core';
import type { Device, MediaFeatures } from '../../../sdk/stage/tools/stage-tools.js';

export const isChromium = (page: Page): boolean => page.context().browser()?.browserType().name() === 'chromium';
export const isFirefox = (page: Page): boolean => page.context().browser()?.browserType().name() === 'firefox';

/** Playwright fixes a device when it makes a context, so this asks Chromium directly, tab by tab. */
export class Emulation {
  #device: Device | null = null;
  #media: MediaFeatures = {};
  readonly #sessions = new WeakMap<Page, Promise<CDPSession>>();

  get device(): Device | null {
    return this.#device;
  }

  /** The session that emulates a device in this tab, if one does. */
  sessionOf(page: Page): Promise<CDPSession> | undefined {
    return this.#sessions.get(page);
  }

  async setDevice(device: Device | null, pages: readonly Page[]): Promise<void> {
    this.#device = device;
    for (const page of pages) await this.#applyDevice(page);
  }

  async setMedia(features: MediaFeatures, pages: readonly Page[]): Promise<void> {
    this.#media = { ...this.#media, ...features };
    for (const page of pages) await page.emulateMedia(features);
  }

  /** For a tab that has just opened. */
  async apply(page: Page): Promise<void> {
    if (Object.keys(this.#media).length) await page.emulateMedia(this.#media);
    if (this.#device) await this.#applyDevice(page);
  }

  async #applyDevice(page: Page): Promise<void> {
    const device = this.#device;
    // First, since each change of size puts Playwright's own metrics back.
    if (device) await page.setViewportSize(device.viewport);
    if (!isChromium(page)) return;
    if (!device) {
      const session = await this.#sessions.get(page);
      this.#sessions.delete(page);
      await session?.send('Emulation.setTouchEmulationEnabled', { enabled: false });
      return session?.detach();
    }
    const opening = this.#sessions.get(page) ?? page.context().newCDPSession(page);
    this.#sessions.set(page, opening);
    const session = await opening;
    const { width, height } = device.viewport;
    const { deviceScaleFactor, isMobile: mobile, hasTouch: enabled, userAgent = '' } = device;
    const screen = { width, height, screenWidth: width, screenHeight: height, deviceScaleFactor, mobile };
    await session.send('Emulation.setDeviceMetricsOverride', screen);
    await session.send('Emulation.setTouchEmulationEnabled', { enabled });
    await session.send('Emulation.setUserAgentOverride', { userAgent });
  }
}
