import type { BrowserContext, Download, Page, Route as Interception } from 'playwright-core';
import { DEFAULT_VIEWPORT, type Viewport } from '../../../sdk/model/flow.js';
import { HealError } from '../../../sdk/model/problem.js';
import type { Redactor } from '../../../sdk/secrets/redactor.js';
import type { Stage } from '../../../sdk/stage/stage.js';
import { Downloads } from '../../../sdk/stage/tools/downloads.js';
import { PageLog } from '../../../sdk/observe/page-log.js';
import { Routes } from '../../../sdk/stage/tools/routes.js';
import type { Device, StageTools } from '../../../sdk/stage/tools/stage-tools.js';
import { loadPlaywright } from '../../browser/launch.js';
import type { PlaywrightTabs } from '../playwright-tabs.js';
import { Emulation } from './emulation.js';
import type { HostedRecording } from './hosted-recording.js';
import { playwrightStorageTools } from './playwright-storage.js';
import { takeScreenshot, type ScreenshotTarget } from './take-screenshot.js';
import { Interceptor } from '../../../sdk/stage/interceptor.js';
import { sentText, type PlaywrightObserver } from '../playwright-observer.js';

export interface PlaywrightToolsOptions {
  stage: Pick<Stage, 'call' | 'goto'>;
  tabs(): PlaywrightTabs;
  observer: PlaywrightObserver;
  redactor: Redactor;
  /** False for a text with a secret that may not go there. */
  maySend(text: string, url: string): boolean;
  timeout: number;
  prepareContext(context: BrowserContext): Promise<void>;
  whileCovered<T>(work: () => Promise<T>): Promise<T>;
}

const STEP_PICTURE_MS = 10_000;
const EVERYTHING = (): boolean => true;

/** The tools of the Playwright stage. The stage tells it of each tab and each download. */
export class PlaywrightTools {
  readonly methods: StageTools;
  readonly #options: PlaywrightToolsOptions;
  readonly interceptor = new Interceptor(() => this.#intercept());
  readonly #downloads = new Downloads((chunks) => Buffer.concat(chunks).toString('base64'));
  readonly #emulation = new Emulation();
  /** Each context, and whether its requests pass through the interceptor. */
  readonly #contexts = new Map<BrowserContext, boolean>();
  readonly #isolated = new Map<string, BrowserContext>();
  #recording: HostedRecording | undefined;
  #offline = false;
  #viewportBefore: Viewport | undefined;

  constructor(options: PlaywrightToolsOptions) {
    this.#options = options;
    const { observer, redactor } = options;
    const log = new PageLog(observer, { redactor, currentTab: () => this.#page });
    this.methods = {
      ...log.tools,
      ...new Routes(this.interceptor, (text, url) => options.maySend(text, url)).tools,
      ...playwrightStorageTools(() => this.#page.context()),
      pageHeaders: () => observer.pageHeaders(this.#page),
      setOffline: async (offline) => {
        this.#offline = offline;
        for (const context of this.#contexts.keys()) await context.setOffline(offline);
      },
      send: async ({ url, body, ...request }) => {
        const data = body === undefined ? undefined : Buffer.from(body);
        const response = await this.#page.context().request.fetch(url, { ...request, data, maxRedirects: 0 });
        return { status: response.status(), body: await response.text() };
      },
      workers: async () => this.#page.workers().map((worker) => worker.url()),
      devices: async () => ({ ...loadPlaywright().devices }),
      emulateDevice: (device) => this.#emulate(device),
      emulateMedia: (features) => this.#emulation.setMedia(features, options.tabs().pages),
      screenshot: (screenshot, of) =>
        options.whileCovered(async () => takeScreenshot(await this.#screenshotTarget(), screenshot, of)),
      openTab: (tab) => this.#openTab(tab),
      takeDownload: this.#downloads.take,
      startRecorder: async (recorder) => {
        const { HostedRecording } = await import('./hosted-recording.js');
        await (this.#recording ??= new HostedRecording(redactor, () => this.#stepPicture())).start(
          this.#page,
          recorder,
        );
      },
      isRecording: async () => this.isRecording,
      stopRecorder: async () => (await this.#recording?.stop()) ?? null,
      takeRecordedPictures: async () => this.#recording?.takePictures() ?? {},
    };
  }

  get #page(): Page {
    return this.#options.tabs().current;
  }

  /** A person has the page, and answers its dialogs. */
  get isRecording(): boolean {
    return !!this.#recording?.isActive;
  }

  watch(page: Page): void {
    this.#adopt(page.context());
    this.#emulation.apply(page).catch(() => undefined);
  }

  noteDownload(download: Download): void {
    this.#downloads.add(download.suggestedFilename(), async (signal) => {
      signal.addEventListener('abort', () => void download.cancel().catch(() => undefined));
      const failure = await download.failure();
      if (failure) throw new Error(`The browser says: ${failure}.`);
      return download.createReadStream();
    });
  }

  /** Keeps the rest of an emulated device, at the new size. */
  async resize(viewport: Viewport): Promise<void> {
    const { device } = this.#emulation;
    await (device ? this.#emulate({ ...device, viewport }) : this.#options.tabs().resize(viewport));
  }

  /** The page as it is, with nothing covered. */
  async png(fullPage: boolean | undefined): Promise<Buffer> {
    const screenshotTarget = await this.#screenshotTarget();
    if (!screenshotTarget.session)
      return screenshotTarget.page.screenshot({ fullPage, timeout: screenshotTarget.timeout });
    return Buffer.from(
      (await takeScreenshot(screenshotTarget, { type: 'png', scale: 'device', fullPage })).base64,
      'base64',
    );
  }

  /** Hiding the caret would change the fields' markup, which the recorder would take for the app's answer. */
  async #stepPicture(): Promise<string> {
    const take = () => this.#page.screenshot({ caret: 'initial', scale: 'css', timeout: STEP_PICTURE_MS });
    return (
      await this.#options.whileCovered(async () => {
        const { navigations } = this.#options.tabs();
        const file = await take();
        if (navigations !== this.#options.tabs().navigations)
          throw new Error('The page that came meanwhile was not covered.');
        return file;
      })
    ).toString('base64');
  }

  async #screenshotTarget(): Promise<ScreenshotTarget> {
    const { stage, timeout: timeout } = this.#options;
    return { page: this.#page, call: stage.call, session: await this.#emulation.sessionOf(this.#page), timeout };
  }

  #adopt(context: BrowserContext): void {
    if (!this.#contexts.has(context)) this.#contexts.set(context, false);
    this.#options.observer.watchContext(context);
  }

  readonly #answer = async (interception: Interception): Promise<void> => {
    const request = interception.request();
    const held = {
      method: request.method(),
      url: request.url(),
      resourceType: request.resourceType(),
      headers: request.headers(),
    };
    const decision = this.interceptor.decide({ ...held, body: sentText(request) });
    // A form's page stays where its request is aborted, and gives way to an error page where it fails.
    if (typeof decision === 'string') return interception.abort(decision === 'drop' ? 'aborted' : 'failed');
    await (decision && 'mock' in decision ? interception.fulfill(decision.mock) : interception.fallback(decision));
  };

  async #intercept(): Promise<void> {
    const wanted = this.interceptor.isArmed;
    for (const [context, intercepted] of this.#contexts) {
      if (intercepted === wanted) continue;
      this.#contexts.set(context, wanted);
      await (wanted ? context.route(EVERYTHING, this.#answer) : context.unroute(EVERYTHING, this.#answer));
    }
  }

  async #emulate(device: Device | null): Promise<void> {
    const tabs = this.#options.tabs();
    if (!device && !this.#emulation.device) return;
    const before = this.#viewportBefore ?? this.#page.viewportSize() ?? DEFAULT_VIEWPORT;
    this.#viewportBefore = device ? before : undefined;
    await this.#emulation.setDevice(null, tabs.pages);
    const viewport = device?.viewport ?? before;
    for (const page of tabs.pages) {
      // Playwright sends its metrics again only if they have changed.
      if (!device) await page.setViewportSize({ ...viewport, height: viewport.height + 1 });
      await page.setViewportSize(viewport);
    }
    await tabs.resize(viewport);
    await this.#emulation.setDevice(device, tabs.pages);
  }

  async #contextNamed(name: string | undefined): Promise<BrowserContext> {
    const [first = this.#page.context()] = this.#contexts.keys();
    const known = name === undefined ? first : this.#isolated.get(name);
    if (known) return known;
    const context = await first.browser()?.newContext({ viewport: this.#page.viewportSize(), offline: this.#offline });
    if (!context) {
      const [what, why] = ['Could not open an isolated tab.', 'This browser has only its one profile.'];
      throw new HealError({ code: 'capability-missing', what, why, next: 'Leave isolatedContext out.' });
    }
    this.#isolated.set(name ?? '', context);
    this.#adopt(context);
    this.#options.tabs().follow(context);
    await Promise.all([this.#options.prepareContext(context), this.#intercept()]);
    return context;
  }

  async #openTab({ url, timeout, isolatedContext }: Parameters<StageTools['openTab']>[0]): Promise<void> {
    const page = await (await this.#contextNamed(isolatedContext)).newPage();
    await this.#options.tabs().selectPage(page);
    await this.#emulation.apply(page);
    if (url !== 'about:blank') await this.#options.stage.goto(url, timeout);
  }

  /** Closes the contexts that it made, and takes back what it did to the caller's. */
  async close(): Promise<void> {
    const undo = [
      this.methods.stopRecorder(),
      this.methods.removeRoutes(null),
      ...(this.#offline ? [this.methods.setOffline(false)] : []),
    ];
    await Promise.allSettled(undo);
    await Promise.allSettled(Array.from(this.#isolated.values(), (context) => context.close()));
  }
}
