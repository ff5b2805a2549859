import type { eventWithTime } from '@rrweb/types';
import type { Viewport } from '../model/flow.js';
import { HealError, type Problem } from '../model/problem.js';
import { Redactor } from '../secrets/redactor.js';
import type { PageEvent, CapturePoint } from '../model/run.js';
import { LEAVE_PROMPT, type Dialog } from '../model/step.js';
import type { Target } from '../model/target.js';
import { protectOwnDatabase } from './app-data/databases.js';
import * as rrweb from '../observe/capture/capture.lazy.js';
import { PageCapture } from '../observe/capture/page-capture.js';
import { nextFrame, sleep } from '../runtime/clock.js';
import { diagnose, FRAME_BUSTING, framingRefused, lacksIsolation, noHistory, otherOrigin } from './diagnose.js';
import { DialogScript } from '../stage/dialog-script.js';
import { callByName, elementOf, handleOf } from '../injected/element-handle.js';
import { SyntheticInput } from './input/synthetic-input.js';
import type { Isolation } from './isolation/isolation.js';
import { holdChooser } from '../injected/file-chooser.js';
import { findTarget } from '../locate/find.js';
import { knownPrivate as fields } from '../dom/known-private.js';
import type { MaskingRules } from '../dom/masking.js';
import { listenerProbe } from '../injected/listeners.js';
import { pageFunctions } from '../injected/page-functions.js';
import { watchActivations } from '../observe/pages/activations.js';
import type { PageWatcher } from '../observe/pages/watch-pages.js';
import { blockedProbe, isFrameBusting } from '../observe/blocked.js';
import { consoleProbe } from '../observe/console.js';
import { dialogProbe, leaveWithoutAsking, stayWhenAsked } from '../observe/dialogs.js';
import { networkProbes } from '../observe/network-probes.js';
import { Observer } from '../observe/observer.js';
import { pageEventOf } from '../observe/page-event.js';
import { MAX_TIMER_MS, WorkTracker } from '../observe/work.js';
import {
  FRAME_CAPABILITIES,
  type DialogPolicy,
  type SocketServer,
  type StageLookup,
  type Stage,
  type StageTabs,
} from '../stage/stage.js';
import type { FindOptions, ElementHandle } from '../injected/remote.js';
import type { Activity } from '../model/activity.js';
import { TabSet } from './tab-set.js';
import type { Tab } from './tab.js';
import { FrameTools, type RecordWindow } from './tools/frame-tools.js';
import type { StageTools } from '../stage/tools/stage-tools.js';
import { MessageProbe } from '../observe/messages.js';
import { Interceptor } from '../stage/interceptor.js';
import { hereAndNow } from '../flow/clock.js';
import { shiftClock } from '../runtime/shift-clock.js';
import { mockSockets } from './tools/mock-sockets.js';
import { ModuleLoads } from '../observe/pages/module-loads.js';

export interface FrameStageOptions {
  /** Gets the app's frame. It must have a size and stay where it is: moving a frame reloads it. */
  container: HTMLElement;
  /** `auto` uses a frame, and a window if the app's first page refuses that. */
  mode?: 'auto' | 'frame' | 'window';
  /** Without it, nothing is captured. */
  onCapture?: (events: eventWithTime[]) => void;
  watchers?: readonly PageWatcher[];
  /** Without it, the app has the user's storage. */
  isolation?: Isolation;
  /** Lets an agent hand the page to a person. It is passed in, since the recorder is built on this folder. */
  recordWindow?: RecordWindow;
}

/** Runs the app in a same-origin frame or window of this page, with simulated input. */
export class FrameStage implements Stage {
  readonly capabilities = FRAME_CAPABILITIES;
  readonly input: SyntheticInput;
  readonly tools: StageTools;
  readonly observer = new Observer();
  readonly interceptor = new Interceptor();
  readonly #options: FrameStageOptions;
  readonly #modules = new ModuleLoads();
  readonly #work = new WorkTracker(this.observer);
  readonly #messages = new MessageProbe();
  readonly #dialogs = new DialogScript((event) => this.#emit(event));
  readonly #listeners = new Set<(event: PageEvent) => void>();
  readonly #redactor = new Redactor();
  readonly masking: MaskingRules = { redactor: this.#redactor, fields };
  readonly #capture: PageCapture | undefined;
  readonly #tabs: TabSet;
  readonly #network = networkProbes(this.observer, () => this.#work.beginWait());
  readonly #downloads: FrameTools['downloads'];
  readonly #patches: NonNullable<PageWatcher['globals']>[] = [];
  #lastInput: keyof typeof MAX_TIMER_MS = 'pointer';
  /** While the first page loads, a refusal to be framed is no failure yet. */
  #trial: { refusal?: Problem } | undefined;

  constructor(options: FrameStageOptions) {
    this.#options = options;
    const emit = (event: PageEvent): void => this.#emit(event);
    const { onCapture: onEvents, container, isolation } = options;
    const onNote = (text: string): void => emit({ type: 'note', text });
    if (isolation) isolation.onNote = onNote;
    this.#capture = onEvents && new PageCapture({ rrweb, redactor: this.#redactor, fields, onEvents, onNote });
    this.input = new SyntheticInput({
      work: this.#work,
      top: () => this.#tabs.current?.document,
      nextFrame: () => this.nextFrame(),
      onInput: (kind) => this.#beginInput(kind),
    });
    const { observer } = this;
    observer.listen((observation) => {
      const event = pageEventOf(observation);
      if (event) emit(event);
    });
    const tools = new FrameTools({
      observer,
      interceptor: this.interceptor,
      collect: this.#network.collect,
      masking: this.masking,
      storage: isolation?.storage,
      recordWindow: options.recordWindow,
      tabs: () => this.#tabs,
      document: () => this.#document(),
      openTab: (url, timeout) => this.#openTab(url, timeout),
    });
    this.tools = tools.methods;
    this.#downloads = tools.downloads;
    const watchers: PageWatcher[] = [
      isolation ?? {},
      this.#work,
      this.#modules,
      this.#messages,
      ...tools.watchers,
      ...this.#network.watchers,
      { globals: (window, signal) => this.#patches.forEach((apply) => apply(window, signal)) },
      consoleProbe((event, from) => observer.emit({ type: 'console', from, event })),
      blockedProbe((problem) => emit({ type: 'blocked', problem })),
      dialogProbe((question) => (tools.isRecording ? question.askUser() : this.#dialogs.answer(question))),
      watchActivations({
        fileChooser: (input) => !tools.isRecording && (holdChooser(input), true),
        download: (name, link) => {
          tools.downloads.note(name, link, tools.isRecording ? undefined : observer);
          emit({ type: 'download', name });
          return !tools.isRecording;
        },
      }),
      { mutations: (records) => fields.noticeMutations(records) },
      leaveWithoutAsking,
      stayWhenAsked(
        () => this.#dialogs.staysOnPage,
        () => this.#dialogs.answer(LEAVE_PROMPT),
      ),
      listenerProbe,
      protectOwnDatabase,
      this.input.pointer,
      this.#capture ?? {},
      ...(options.watchers ?? []),
    ];
    const onNavigated = (url: string): void => emit({ type: 'navigated', url });
    this.#tabs = new TabSet({
      container,
      watchers,
      takeFrame: (url, name) => isolation?.takeFrame(url, name),
      onNavigated,
      onSelected: (window) => this.#capture?.follow(window),
    });
  }

  get name(): string {
    return this.#tabs.current?.view.kind ?? (this.#options.mode === 'window' ? 'window' : 'frame');
  }

  /** The current tab's window. */
  get window(): Window {
    return this.#tab.view.window;
  }

  get #tab(): Tab {
    const tab = this.#tabs.current;
    if (tab) return tab;
    throw new HealError({
      code: 'invalid-step',
      what: 'No page is open.',
      why: 'No step before this one goes to a URL.',
      next: 'Start the flow with a "goto" step.',
    });
  }

  async #document(): Promise<Document> {
    const tab = this.#tab;
    while (!tab.document && tab.state.loading) await sleep(50);
    if (tab.document) return tab.document;
    throw new HealError(await diagnose(tab.destination, tab.view.kind));
  }

  #emit(event: PageEvent): void {
    if (event.type !== 'note' && event.type !== 'console') this.#work.reacted = true;
    if (event.type === 'console' && event.uncaught && isFrameBusting(event.text)) {
      if (this.#trial) this.#trial.refusal = framingRefused(FRAME_BUSTING);
      else this.#emit({ type: 'blocked', problem: framingRefused(FRAME_BUSTING) });
      return;
    }
    for (const listener of this.#listeners) listener(event);
  }

  #beginInput(kind: keyof typeof MAX_TIMER_MS): void {
    this.#lastInput = kind;
    this.#work.beginInput();
    this.#tabs.current?.stay();
  }

  call = (async (name: string, ...args: unknown[]) =>
    callByName(pageFunctions, name, (await this.#document()).defaultView as Window, args)) as Stage['call'];

  async find(target: Target, options: FindOptions): Promise<StageLookup> {
    const found = findTarget(await this.#document(), target, { ...options, redact: this.#redactor.pageText });
    return 'element' in found ? { ...found, element: handleOf(found.element) } : found;
  }

  async goto(url: string, timeout: number): Promise<void> {
    if (url !== 'about:blank' && new URL(url).origin !== location.origin) throw new HealError(otherOrigin(url));
    const tab = this.#tabs.current;
    if (!tab || tab.view.window.closed) return this.#openFirst(url, timeout);
    const current = tab.document?.URL;
    tab.destination = url;
    const { location: href } = tab.view.window;
    if (url === 'about:blank' && current === url) return;
    await this.#navigate(timeout, () => (url === current ? href.reload() : void (href.href = url)));
  }

  async #openTab(url: string, timeout: number): Promise<void> {
    const kind = this.#tabs.current?.view.kind;
    if (!kind) return this.goto(url, timeout);
    if (url !== 'about:blank' && new URL(url).origin !== location.origin) throw new HealError(otherOrigin(url));
    await this.#navigate(timeout, () => this.#tabs.openNew(url, kind), url === 'about:blank');
  }

  async #openFirst(url: string, timeout: number): Promise<void> {
    const { mode = 'auto' } = this.#options;
    const open = async (kind: 'frame' | 'window'): Promise<void> => {
      if (kind === 'window') await this.#options.isolation?.beforeWindow();
      await this.#navigate(timeout, () => this.#tabs.start(url, kind), url === 'about:blank');
    };
    if (mode !== 'auto') return open(mode);
    const trial: { refusal?: Problem } = (this.#trial = {});
    // A bookmarklet's page keeps the app's own policy, which may allow no frames at all.
    const onViolation = ({ effectiveDirective }: SecurityPolicyViolationEvent): void => {
      if (effectiveDirective === 'frame-src')
        trial.refusal = framingRefused("This page's Content Security Policy allows none.");
    };
    document.addEventListener('securitypolicyviolation', onViolation);
    try {
      await open('frame');
    } catch (error) {
      if (error instanceof HealError && error.problem.code === 'framing-refused') trial.refusal ??= error.problem;
      // The browser reports a violation some tasks after the frame has failed.
      for (let tries = 0; tries < 20 && !trial.refusal; tries++) await sleep(25);
      if (!trial.refusal) throw error;
    } finally {
      this.#trial = undefined;
      document.removeEventListener('securitypolicyviolation', onViolation);
    }
    if (!trial.refusal) return;
    this.#emit({ type: 'note', text: `The app runs in a window, since it refuses a frame. ${trial.refusal.why}` });
    await open('window');
  }

  async go(where: 'back' | 'forward' | 'reload', timeout: number): Promise<void> {
    const window = (await this.#document()).defaultView as Window;
    if (where === 'reload') return this.#navigate(timeout, () => window.location.reload());
    // A frame shares `history` with the runner page; `navigation` is its own.
    const { navigation } = window as Partial<Window>;
    if (navigation && !(where === 'back' ? navigation.canGoBack : navigation.canGoForward))
      throw new HealError(noHistory(where));
    await this.#navigate(timeout, () => {
      if (!navigation) return window.history[where]();
      const { committed, finished } = navigation[where]();
      for (const promise of [committed, finished]) promise?.catch(() => undefined);
    });
  }

  async #navigate(timeout: number, start: () => unknown, immediate = false): Promise<void> {
    const [before, deadline] = [this.#tabs.navigations, performance.now() + timeout];
    this.#beginInput('pointer');
    start();
    // A blank page counts as no navigation.
    const isBlank = (): boolean => this.#tab.destination === 'about:blank' && this.#tab.document?.URL === 'about:blank';
    while (
      !immediate &&
      !isBlank() &&
      (this.#tabs.navigations === before || this.#tab.document?.readyState === 'loading')
    ) {
      if (performance.now() > deadline) {
        throw new HealError({
          code: 'navigation-failed',
          what: `${new URL(this.#tab.destination).pathname} did not load.`,
          why: `The page was not there after ${timeout / 1000} s.`,
          next: 'Check that the app is running, or raise the navigation timeout.',
        });
      }
      await sleep(5);
    }
    const tab = this.#tab;
    if (!tab.document) throw new HealError(await diagnose(tab.destination, tab.view.kind));
  }

  setViewport(viewport: Viewport): Promise<void> {
    return Promise.resolve(this.#tabs.resize(viewport));
  }

  async shiftClock(offset: number): Promise<{ timeZone: string; locale: string }> {
    this.#patches.push((window) => shiftClock(offset, window));
    return hereAndNow();
  }

  async mockSockets(isMocked: (url: string) => boolean, server: SocketServer): Promise<void> {
    this.#patches.push((window, signal) => mockSockets(window, isMocked, server, signal));
  }

  readonly tabs: StageTabs = {
    list: () => {
      const { all, open, current } = this.#tabs;
      const describe = (tab: Tab) => ({
        url: tab.state.url,
        title: tab.document?.title ?? '',
        current: tab === current,
      });
      return Promise.resolve(open.map((tab) => ({ tab: all.indexOf(tab), ...describe(tab) })));
    },
    select: (index) => {
      const tab = this.#tabs.open.find((open) => open === this.#tabs.all[index]);
      if (tab) this.#tabs.select(tab);
      return Promise.resolve(!!tab);
    },
    close: (index) => Promise.resolve(this.#tabs.all[index]?.view.close()),
  };

  activity(): Promise<Activity> {
    const tab = this.#tabs.current;
    const { url, loading, leaving } = tab?.state ?? { url: 'about:blank', loading: false, leaving: false };
    this.#network.collect();
    const { scripts, requests, ...timing } = this.#work.status;
    timing.started.requests += Number(this.#modules.areComing);
    timing.unfinished += this.#downloads.unanswered + this.#tabs.open.filter(({ state }) => state.loading).length;
    return Promise.resolve({
      url,
      navigations: this.#tabs.navigations,
      reacted: this.#work.reacted || leaving,
      loading: loading || scripts > 0,
      requests: requests + Number(leaving),
      messages: this.#messages.recent,
      hidden: (tab?.document ?? document).hidden,
      ...timing,
    });
  }

  async limitation(): Promise<Problem | undefined> {
    const url = this.#tabs.current?.document?.URL;
    return url?.startsWith('http') ? lacksIsolation(url) : undefined;
  }

  settle(): Promise<void> {
    return this.#work.settle({
      maxTimer: MAX_TIMER_MS[this.#lastInput],
      frames: !this.#tabs.current?.document?.hidden,
    });
  }

  nextFrame(): Promise<void> {
    const page = this.#tabs.current?.document;
    return page?.defaultView && !page.hidden ? nextFrame(page.defaultView) : sleep(16);
  }

  sleep(milliseconds: number): Promise<void> {
    return sleep(milliseconds);
  }

  expectDialogs(dialogs: readonly Dialog[], others?: DialogPolicy): Promise<void> {
    return Promise.resolve(this.#dialogs.expect(dialogs, others));
  }

  keepSecret(name: string, value: string): Promise<void> {
    return Promise.resolve(this.#redactor.set(name, value));
  }

  listen(listener: (event: PageEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  picture(of?: ElementHandle): Promise<CapturePoint | undefined> {
    return Promise.resolve(this.#capture?.picture(of && elementOf(of)));
  }

  /** Hands the app back to the user: it stays where it is, still isolated, but no longer captured. */
  release(): void {
    this.#capture?.follow(undefined);
    for (const tab of this.#tabs.all) tab.release();
    this.#options.isolation?.keepFollowing();
  }

  async close(): Promise<void> {
    this.#capture?.follow(undefined);
    this.#downloads.letGo();
    this.#tabs.close();
    await this.#options.isolation?.close();
  }
}
