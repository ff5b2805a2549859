import { AsyncLocalStorage } from 'node:async_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Dialog as NativeDialog, Download, Frame, Page } from 'playwright-core';
import type { Viewport } from '../../sdk/model/flow.js';
import { HealError, messageOf, problemOf, problemText, type Problem } from '../../sdk/model/problem.js';
import { mapStrings } from '../../sdk/secrets/redactor.js';
import { newId } from '../../sdk/util/id.js';
import type { eventWithTime } from '@rrweb/types';
import { StageCapture } from './stage-capture.js';
import type { CapturePoint, PageEvent } from '../../sdk/model/run.js';
import { DEFAULT_RUN_SETTINGS } from '../../sdk/model/settings.js';
import { LEAVE_PROMPT, type Dialog, type DialogAnswer } from '../../sdk/model/step.js';
import type { Target } from '../../sdk/model/target.js';
import { PageGone } from '../../sdk/injected/host/wire.js';
import { noHistory } from '../../sdk/frame-stage/diagnose.js';
import { DialogScript } from '../../sdk/stage/dialog-script.js';
import type { NetworkEntry, Observation } from '../../sdk/observe/observer.js';
import { isFromScript, pageEventOf } from '../../sdk/observe/page-event.js';
import type { Capability, DialogPolicy, SocketServer, Stage } from '../../sdk/stage/stage.js';
import type { FindOptions, ElementHandle } from '../../sdk/injected/remote.js';
import type { Activity } from '../../sdk/model/activity.js';
import type { Lookup } from '../../sdk/locate/lookup.js';
import type { StageTools } from '../../sdk/stage/tools/stage-tools.js';
import { captureSinks, DriverLink, driverScript, whileHeld } from './driver-link.js';
import { dialogTaken, explainFailure, navigationFailed } from './browser-problems.js';
import { PlaywrightObserver } from './playwright-observer.js';
import { PlaywrightTabs } from './playwright-tabs.js';
import { RealInput } from './real-input.js';
import { remote, RemoteElement } from './remote-element.js';
import { SharedSecrets } from './shared-secrets.js';
import { isChromium } from './tools/emulation.js';
import { PlaywrightTools } from './tools/playwright-tools.js';
import { MAX_WRITE_WAIT_MS } from '../../sdk/observe/work.js';
import { shiftClock } from '../../sdk/runtime/shift-clock.js';
import { isSameSite } from '../../sdk/util/site.js';
import type { Interceptor } from '../../sdk/stage/interceptor.js';

export interface PlaywrightStageOptions {
  /** How long the page may leave a call unanswered, in milliseconds. */
  timeout?: number;
  /** The app's URL. By default the first one that is opened. */
  baseUrl?: string | undefined;
  /** A video is being taken, so secrets are covered all the time. */
  recordsVideo?: boolean;
  /** Keeps an rrweb capture, for `takeCapture`. */
  captures?: boolean | undefined;
  /** Playwright Test lists typed keys, URLs and answers in its reports, so secrets go through the page's driver. */
  hidesSecrets?: boolean | undefined;
  onDownload?(download: Download): void;
  /** Answers a dialog that is held open. */
  onDialog?(question: Pick<Dialog, 'type' | 'message'>): Promise<DialogAnswer>;
}

export const PLAYWRIGHT_CAPABILITIES: ReadonlySet<Capability> = new Set([
  'real-input',
  'other-origins',
  'http-only-cookies',
  'screenshots',
  'tabs',
  'isolated-tabs',
  'browser-logs',
  'network-control',
  'downloads',
  'media-emulation',
  'device-emulation',
]);

const prepared = new WeakSet<BrowserContext>();

/** Puts the agent into all of a context's pages. Quicker before the first page is opened. */
export async function prepareContext(context: BrowserContext): Promise<void> {
  if (!prepared.has(context)) await context.addInitScript(driverScript());
  prepared.add(context);
}

/** Runs the app in a top-level page of Playwright, with real input. It needs no flow: `runStep` works on it too. */
export class PlaywrightStage implements Stage {
  readonly name = 'playwright';
  readonly capabilities = new Set(PLAYWRIGHT_CAPABILITIES);
  readonly input: RealInput;
  readonly tabs: PlaywrightTabs;
  readonly tools: StageTools;
  readonly #tools: PlaywrightTools;
  readonly #options: PlaywrightStageOptions;
  readonly #listeners = new Set<(event: PageEvent) => void>();
  readonly #dialogs = new DialogScript((event) => this.#emit(event));
  readonly #secrets: SharedSecrets;
  readonly #capture: StageCapture | undefined;
  /** For the step's prompts: what stands in for each answer that is hidden. */
  #standIns = new Map<string, string>();
  readonly #stop = new AbortController();
  readonly observer = new PlaywrightObserver(this.#stop.signal);
  readonly #watched = new WeakSet<Page>();
  /** Playwright Test hides a call from reporters by its async context, which a listener would lose. */
  readonly #asOpened = AsyncLocalStorage.snapshot();
  #openDownloads = 0;
  /** Open requests that a page's own probes may miss: imported modules, writes of workers, and a pop-up's first page. */
  readonly #unseen = new Set<NetworkEntry>();
  /** The agent of the last element found, where that lies in a frame of another origin. */
  #inner: DriverLink | undefined;
  #accepting: Promise<void> | undefined;
  #lastFound: RemoteElement | undefined;
  #guardText: ((text: string, url: string) => void) | undefined;

  /** The stage takes over `page` and the tabs that it opens. Closing them is the caller's job. */
  static async open(page: Page, options: PlaywrightStageOptions = {}): Promise<PlaywrightStage> {
    await prepareContext(page.context());
    return new PlaywrightStage(page, options);
  }

  private constructor(page: Page, options: PlaywrightStageOptions) {
    this.#options = options;
    this.#secrets = new SharedSecrets(options);
    this.#secrets.noteVisit(options.baseUrl ?? page.url());
    this.input = new RealInput({
      link: () => this.#activeLink,
      onText: (text) => this.#secrets.beforeTyping(this.#activeLink, text),
      isHidden: (text) => this.#isHidden(text),
    });
    if (options.captures)
      this.#capture = new StageCapture(
        () => this.page,
        (text) => this.#emit({ type: 'note', text }),
      );
    if (!isChromium(page)) this.capabilities.delete('device-emulation');
    this.#tools = new PlaywrightTools({
      stage: this,
      tabs: () => this.tabs,
      redactor: this.#secrets.redactor,
      maySend: (text, url) => this.#maySend(text, url),
      observer: this.observer,
      timeout: options.timeout ?? DEFAULT_RUN_SETTINGS.navigationTimeout,
      prepareContext,
      whileCovered: (work) => this.#whileCovered(work),
    });
    this.tools = this.#tools.methods;
    this.observer.listen((observation) => this.#report(observation));
    this.tabs = new PlaywrightTabs(page, this.#stop.signal, {
      opened: (tab) => this.#watch(tab),
      navigated: (url) => this.#emit({ type: 'navigated', url }),
    });
  }

  get interceptor(): Interceptor {
    return this.#tools.interceptor;
  }

  async shiftClock(offset: number): Promise<{ timeZone: string; locale: string }> {
    await this.page.context().addInitScript(shiftClock, offset);
    return this.page.evaluate(() => ({
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      locale: navigator.language,
    }));
  }

  mockSockets(isMocked: (url: string) => boolean, server: SocketServer): Promise<void> {
    return this.page.context().routeWebSocket(
      ({ href }) => isMocked(href),
      (socket) => {
        const hear = server(socket.url(), (text) => socket.send(text));
        socket.onMessage((message) => hear(typeof message === 'string' ? message : ''));
      },
    );
  }

  /** The current tab. */
  get page(): Page {
    return this.tabs.current;
  }

  #linkTo(frame: Frame): DriverLink {
    return new DriverLink(frame, this.#options.timeout ?? DEFAULT_RUN_SETTINGS.navigationTimeout);
  }

  get #link(): DriverLink {
    return this.#linkTo(this.page.mainFrame());
  }

  get #innerLink(): DriverLink | undefined {
    const frame = this.#inner?.frame;
    return frame?.page() === this.page && !frame.isDetached() ? this.#inner : undefined;
  }

  get #activeLink(): DriverLink {
    return this.#innerLink ?? this.#link;
  }

  #isHidden(text: string): boolean {
    return !!this.#options.hidesSecrets && this.#secrets.redactor.logText(text) !== text;
  }

  #emit(event: PageEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  /** The context may have other pages and service workers. A pop-up's first request has no page yet. */
  #report(observation: Observation<Page>): void {
    if (observation.type === 'request-started' || observation.type === 'request-finished')
      this.#followUnseen(observation.entry, observation.from);
    const event = pageEventOf(observation);
    const isOurs = observation.from
      ? this.#watched.has(observation.from)
      : event?.type === 'request' && event.resource === 'document';
    if (event && isOurs) this.#emit(event);
  }

  #followUnseen(entry: NetworkEntry, from: Page | undefined): void {
    const { resourceType, request, time } = entry;
    const opensPopup = resourceType === 'document' && !from;
    const mayBeUnseen = opensPopup || resourceType === 'script' || (isFromScript(entry) && request.method !== 'GET');
    if (time !== undefined) this.#unseen.delete(entry);
    else if (mayBeUnseen && isSameSite(request.url, this.#options.baseUrl ?? request.url)) this.#unseen.add(entry);
  }

  /** Those of the last input. */
  #countUnseen(): number {
    const stepId = this.observer.currentStep();
    for (const entry of this.#unseen)
      if (entry.stepId !== stepId || Date.now() - entry.startedAt > MAX_WRITE_WAIT_MS) this.#unseen.delete(entry);
    return this.#unseen.size;
  }

  #watch(page: Page): void {
    const reacted = (): void =>
      void this.#linkTo(page.mainFrame())
        .ask('noteReaction')
        .catch(() => undefined);
    const onDialog = (dialog: NativeDialog): void => {
      if (this.#tools.isRecording) return;
      this.#asOpened(() => this.#answer(dialog)).catch(() => undefined);
      if (dialog.type() !== 'beforeunload') reacted();
    };
    const onDownload = (download: Download): void => {
      this.#options.onDownload?.(download);
      this.#tools.noteDownload(download);
      this.#emit({ type: 'download', name: download.suggestedFilename() });
      void this.#followDownload(download);
      reacted();
    };
    page.on('dialog', onDialog).on('download', onDownload).on('popup', reacted);
    // A page with a listener for dialogs leaves them open.
    this.#stop.signal.addEventListener('abort', () =>
      page.off('dialog', onDialog).off('download', onDownload).off('popup', reacted),
    );
    if (this.#capture) captureSinks.set(page.mainFrame(), this.#capture);
    this.#secrets.watch(page);
    this.#tools.watch(page);
    this.observer.watchPage(page);
    this.#watched.add(page);
  }

  /** The browser tells of no request for a download link. */
  async #followDownload(download: Download): Promise<void> {
    this.#openDownloads++;
    const failure = await download.failure().catch(() => null);
    this.#openDownloads--;
    if (!failure || /acceptDownloads|closed/.test(failure)) return;
    const request = { method: 'GET', url: download.url() };
    this.observer.start(download.page(), 'document', request).finish({ failure: 'not downloaded' });
  }

  async #answer(dialog: NativeDialog): Promise<void> {
    const type = dialog.type() as Dialog['type'];
    if (type === 'beforeunload') {
      if (!this.#dialogs.staysOnPage) return dialog.accept();
      await dialog.dismiss();
      await this.#link.askIfThere('noteReaction');
      return void this.#dialogs.answer(LEAVE_PROMPT);
    }
    const question = { type, message: dialog.message() };
    const asked = this.#dialogs.holds ? this.#options.onDialog?.(question) : undefined;
    const { accept, text } = this.#dialogs.answer(question, asked && (await whileHeld(this.page.context(), asked)));
    if (!accept || (text && !this.#mayAnswer(dialog, text))) return dialog.dismiss();
    this.#accepting = dialog
      .accept(this.#standIns.get(text ?? '') ?? text ?? dialog.defaultValue())
      .catch((error: unknown) => {
        if (type !== 'alert' && /No dialog is showing|already handled/.test(messageOf(error)))
          this.#emit({ type: 'blocked', problem: dialogTaken(question.message) });
      });
  }

  #refusalOf(text: string, url: string | undefined): Problem | undefined {
    try {
      if (url) this.#guardText?.(text, url);
      return undefined;
    } catch (error) {
      return problemOf(error);
    }
  }

  /** The browser does not tell which frame asks, so the one that the step acts in counts too. */
  #mayAnswer(dialog: NativeDialog, text: string): boolean {
    const problem = this.#refusalOf(text, dialog.page()?.url()) ?? this.#refusalOf(text, this.#innerLink?.frame.url());
    if (problem) this.#emit({ type: 'blocked', problem });
    return !problem;
  }

  #maySend(text: string, url: string): boolean {
    const problem = this.#refusalOf(text, url);
    if (problem) this.#emit({ type: 'note', text: problemText(problem) });
    return !problem;
  }

  /** For what may be asked of whichever page is there. */
  async #onAnyPage<T>(ask: (link: DriverLink) => Promise<T>): Promise<T> {
    for (const end = performance.now() + this.#link.timeout; ; await sleep(5)) {
      try {
        return await ask(this.#link);
      } catch (error) {
        if (!(error instanceof PageGone) || performance.now() > end) throw error;
      }
    }
  }

  readonly call = ((name: string, ...args: unknown[]) =>
    this.#onAnyPage((link) => link.ask('callPage', name, args))) as Stage['call'];

  async #findFrom(link: DriverLink, target: Target, options: FindOptions): Promise<Lookup<RemoteElement>> {
    await this.#secrets.tell(link);
    const found = await link.ask('find', target, options);
    if ('element' in found) {
      const { firstAnswer, element, nodeId, ...match } = found;
      const answered = firstAnswer && { call: options.firstCall, ...firstAnswer };
      return { ...match, element: new RemoteElement(link, element, answered, nodeId) };
    }
    if (!('frame' in found)) return found;

    const inner = await link.enter(found.frame.element);
    const deeper = inner && (await this.#findFrom(inner, found.rest, options));
    if (!deeper || !('element' in deeper) || !deeper.now) return deeper ?? { status: 'missing', candidates: [] };
    const { now } = found.frame;
    const recorded = target.frames?.slice(0, target.frames.length - (found.rest.frames?.length ?? 0));
    const around = now ? [...(now.frames ?? []), now.fingerprint] : recorded;
    const frames = around && [...around, ...(deeper.now.frames ?? found.rest.frames ?? [])];
    return { ...deeper, now: frames && { ...deeper.now, frames } };
  }

  async find(target: Target, options: FindOptions): Promise<Lookup<ElementHandle>> {
    const found = await this.#onAnyPage((link) => this.#findFrom(link, target, options));
    this.#lastFound = 'element' in found ? found.element : undefined;
    if (!('element' in found)) return found;
    this.#inner = found.element.link.via && found.element.link;
    // A page of another origin has not been told all the secrets.
    return found.now ? { ...found, now: mapStrings(found.now, this.#secrets.redactor.pageText) } : found;
  }

  async #navigate(href: string, go: (page: Page) => Promise<unknown>): Promise<void> {
    const { page } = this;
    this.#inner = this.#lastFound = undefined;
    try {
      await go(page);
    } catch (error) {
      // The app sent the page elsewhere while it loaded, or the URL is that of a file.
      if (/interrupted by another navigation|Download is starting|ERR_ABORTED/.test(messageOf(error))) return;
      const explained = explainFailure(error, page.mainFrame());
      throw explained instanceof HealError ? explained : new HealError(navigationFailed(href, messageOf(error)));
    }
  }

  async goto(url: string, timeout: number): Promise<void> {
    await this.#secrets.beforeVisit(this.page, url);
    if (url === this.page.url() && url !== 'about:blank') return this.go('reload', timeout);
    await this.#navigate(url, (page) =>
      this.#isHidden(url)
        ? Promise.all([
            page.waitForEvent('framenavigated', { timeout, predicate: (frame) => !frame.parentFrame() }),
            page.evaluate((href) => void setTimeout(() => location.assign(href)), url),
          ])
        : page.goto(url, { timeout, waitUntil: 'domcontentloaded' }),
    );
  }

  async go(where: 'back' | 'forward' | 'reload', timeout: number): Promise<void> {
    const method = ({ back: 'goBack', forward: 'goForward', reload: 'reload' } as const)[where];
    const before = (await this.activity()).navigations;
    await this.#navigate(this.page.url(), (page) => page[method]({ timeout, waitUntil: 'domcontentloaded' }));
    const { navigations, url } = await this.activity();
    if (where === 'reload' || (navigations > before && url !== 'about:blank')) return;
    throw new HealError(noHistory(where));
  }

  setViewport(viewport: Viewport): Promise<void> {
    return this.#tools.resize(viewport);
  }

  async activity(): Promise<Activity> {
    const { page, leaving, ...top } = await this.#onAnyPage((link) => link.activity());
    if (top.url.startsWith('chrome-error:')) throw new HealError(navigationFailed(...this.tabs.lastFailure));
    const inner = await this.#innerLink?.askIfThere('activity');
    this.tabs.notePage(page, top.url);
    const isLeaving = leaving || this.tabs.isLeaving;
    const unseen = this.#countUnseen();
    return {
      ...top,
      started: { ...top.started, requests: Math.max(top.started.requests, unseen) },
      navigations: this.tabs.navigations,
      reacted: top.reacted || isLeaving || !!inner?.reacted,
      loading: top.loading || isLeaving || !!inner?.loading,
      requests: Math.max(top.requests, unseen) + (inner?.requests ?? 0) + Number(isLeaving),
      unfinished: Math.max(top.unfinished, unseen) + (inner?.unfinished ?? 0) + this.#openDownloads + Number(isLeaving),
      hidden: false,
    };
  }

  async settle(): Promise<void> {
    await this.#innerLink?.askIfThere('settle');
    await this.#onAnyPage((link) => link.ask('settle'));
    await this.#accepting;
  }

  async nextFrame(): Promise<void> {
    await this.#activeLink.askIfThere('nextFrame');
  }

  sleep(milliseconds: number): Promise<void> {
    return sleep(milliseconds);
  }

  async expectDialogs(dialogs: readonly Dialog[], others?: DialogPolicy): Promise<void> {
    this.#dialogs.expect(dialogs, others);
    const hidden = dialogs.flatMap(({ text }) =>
      text && this.#isHidden(text) && !this.#refusalOf(text, this.page.url()) ? text : [],
    );
    // Only the top page's own prompt can be told apart.
    this.#standIns = new Map(this.page.frames().length > 1 ? [] : hidden.map((text) => [text, newId()]));
    if (this.#standIns.size)
      await this.#link.ask(
        'answerUnseen',
        [...this.#standIns].map(([text, standIn]) => [standIn, text]),
      );
  }

  async keepSecret(name: string, value: string): Promise<void> {
    this.#secrets.redactor.set(name, value);
  }

  keepTokens(tokens: readonly string[]): void {
    this.#secrets.redactor.addTokens(tokens);
  }

  guardTexts(guard: (text: string, url: string) => void): void {
    this.#guardText = guard;
  }

  listen(listener: (event: PageEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  async picture(of?: ElementHandle): Promise<CapturePoint | undefined> {
    const nodeId = of && remote(of).nodeId;
    return this.#capture && { at: Date.now(), ...(nodeId && { nodeId }) };
  }

  /** Ends the capture. Its secrets are masked. */
  async takeCapture({ isPageAlive = true } = {}): Promise<eventWithTime[]> {
    const ask = async (): Promise<unknown> => isPageAlive && this.#capture && this.#link.ask('activity');
    await ask().catch(() => undefined);
    const events = this.#capture?.take(this.#secrets.redactor) ?? [];
    // This call stops rrweb, for whoever goes on with the page.
    void ask().catch(() => undefined);
    return events;
  }

  /** The viewport for a comparison: secrets and `masks` are covered, and animations and the caret stand still. */
  stillScreenshot(masks: readonly string[]): Promise<Buffer> {
    const mask = this.page.frames().flatMap((frame) => masks.map((selector) => frame.locator(`css=${selector}`)));
    return this.#whileCovered(async () => {
      await this.page.evaluate(() => document.fonts.ready.then(() => undefined));
      return this.page.screenshot({
        animations: 'disabled',
        mask,
        maskColor: 'grey',
        scale: 'css',
        timeout: this.#link.timeout,
      });
    });
  }

  get hasShownPage(): boolean {
    return this.tabs.navigations > 0;
  }

  /** The element that the last look found, if it found one. */
  get lastFound(): ElementHandle | undefined {
    return this.#lastFound;
  }

  /** A PNG file with secrets and private fields covered, and an outline around `marked`. */
  screenshot({ marked, fullPage }: { marked?: ElementHandle; fullPage?: boolean } = {}): Promise<Buffer> {
    return this.#whileCovered(async () => {
      if (marked) await remote(marked).link.askIfThere('outline', remote(marked).ref);
      return this.#tools.png(fullPage);
    });
  }

  #whileCovered<T>(work: () => Promise<T>): Promise<T> {
    return this.#secrets.whileCovered(this.page, (frame) => this.#linkTo(frame), work);
  }

  /** The current tab as one HTML file, without scripts and secrets, and with an outline around `marked`. */
  async dump({ marked }: { marked?: ElementHandle } = {}): Promise<string> {
    const html = await this.#onAnyPage(async (link) => {
      await this.#secrets.tell(link, true);
      const isHere = marked && remote(marked).link.frame === link.frame;
      return (isHere && (await link.askIfThere('dump', remote(marked).ref))) || link.ask('dump');
    });
    return this.#secrets.redactor.pageText(html);
  }

  /** Lets go of the pages and leaves them open. */
  async close(): Promise<void> {
    await this.#tools.close();
    this.#stop.abort();
    this.#listeners.clear();
  }
}
