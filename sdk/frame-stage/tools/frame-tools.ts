import type { Flow, Viewport } from '../../model/flow.js';
import { refusal } from '../../model/problem.js';
import type { MaskingRules } from '../../dom/masking.js';
import { documentOf } from '../../dom/frames.js';
import { isAppTop } from '../../injected/aim.js';
import { elementOf } from '../../injected/element-handle.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import type { TabSet } from '../tab-set.js';
import { frameDevices } from './frame-devices.js';
import { FrameDownloads } from './frame-downloads.js';
import { FrameNavigator } from './frame-navigator.js';
import { FrameInterception } from './frame-interception.js';
import { Routes } from '../../stage/tools/routes.js';
import type { Interceptor, RequestHook } from '../../stage/interceptor.js';
import { frameScreenshot } from './frame-screenshot.js';
import { frameStorageTools, type AppStorage } from './frame-storage.js';
import { PageLog } from '../../observe/page-log.js';
import type { Observer } from '../../observe/observer.js';
import type { Device, RecorderOptions, StageTools } from '../../stage/tools/stage-tools.js';

export interface FrameToolsOptions {
  masking: MaskingRules;
  observer: Observer;
  interceptor: Interceptor;
  /** Has the probes report what they are holding. */
  collect(): void;
  /** Unset: the user's. */
  storage?: AppStorage | undefined;
  recordWindow?: RecordWindow | undefined;
  tabs(): TabSet;
  /** The current tab's page, once it is there. */
  document(): Promise<Document>;
  openTab(url: string, timeout: number): Promise<void>;
}

/** Starts a recording, and returns the function that ends it. */
export type RecordWindow = (view: Window, options: RecorderOptions) => () => Promise<{ flow: Flow; secrets: string[] }>;

const failOffline: RequestHook = ({ url }) => (url.startsWith('http') ? 'fail' : undefined);

/** The window at the top of the app's tab. */
function tabOf(inner: Window): Window {
  const parent = documentOf(inner) && inner.frameElement?.ownerDocument.defaultView;
  return parent && parent !== window && !isAppTop(inner) ? tabOf(parent) : inner;
}

/** The tools of a stage that is itself a page. `watchers` and `downloads` are for the stage to wire in. */
export class FrameTools {
  readonly methods: StageTools;
  readonly watchers: PageWatcher[];
  readonly downloads = new FrameDownloads();
  readonly #options: FrameToolsOptions;
  readonly #navigator = new FrameNavigator();
  #lastUrl = `${location.origin}/`;
  #viewportBefore: Viewport | undefined;
  #endRecording: ReturnType<RecordWindow> | undefined;

  constructor(options: FrameToolsOptions) {
    this.#options = options;
    const currentTab = (): Window | undefined => options.tabs().current?.view.window;
    const log = new PageLog(options.observer, { redactor: options.masking.redactor, currentTab, tabOf });
    const { interceptor } = options;
    const urls: PageWatcher = {
      document: (page) =>
        page === tabOf(page) && page.document.URL.startsWith('http') && (this.#lastUrl = page.document.URL),
    };
    this.watchers = [new FrameInterception(interceptor), this.#navigator, urls];
    this.methods = {
      ...log.tools,
      ...new Routes(interceptor).tools,
      ...frameStorageTools(() => this.#lastUrl, options.storage),
      requestLog: (all) => (options.collect(), log.tools.requestLog(all)),
      pageHeaders: async () => null,
      setOffline: async (offline) => {
        await interceptor[offline ? 'add' : 'remove'](failOffline);
        this.#navigator.override({ onLine: offline ? false : undefined });
      },
      send: async ({ url, timeout, ...init }) => {
        const response = await fetch(url, {
          ...init,
          redirect: 'manual',
          cache: 'no-store',
          signal: AbortSignal.timeout(timeout),
        });
        return { status: response.status, body: await response.text() };
      },
      workers: async () => [],
      devices: async () => frameDevices(),
      emulateDevice: async (device) => this.#emulate(device),
      emulateMedia: () => {
        const [what, why] = ['Could not emulate media.', 'No script can change what media queries answer.'];
        return Promise.reject(refusal('capability-missing', what, why, 'Use the Playwright stage.'));
      },
      screenshot: async (screenshot, of) =>
        frameScreenshot(await this.#view(), screenshot, options.masking, of && elementOf(of)),
      openTab: ({ url, timeout }) => options.openTab(url, timeout),
      takeDownload: this.downloads.take,
      startRecorder: (recorder) => this.#startRecorder(recorder),
      isRecording: async () => this.isRecording,
      stopRecorder: () => this.#stopRecorder(),
    };
  }

  /** A person has the page, and answers its dialogs and file choosers. */
  get isRecording(): boolean {
    return !!this.#endRecording;
  }

  async #view(): Promise<Window> {
    return (await this.#options.document()).defaultView as Window;
  }

  #emulate(device: Device | null): void {
    const tabs = this.#options.tabs();
    const before = this.#viewportBefore ?? tabs.viewport;
    this.#viewportBefore = device ? before : undefined;
    tabs.resize(device?.viewport ?? before);
    this.#navigator.override({ userAgent: device?.userAgent });
  }

  async #startRecorder(options: RecorderOptions): Promise<void> {
    const { recordWindow } = this.#options;
    if (!recordWindow)
      throw refusal('capability-missing', 'Could not start recording.', 'A replay is running.', 'Use "Record more".');
    this.#endRecording = recordWindow(await this.#view(), options);
    this.#options.tabs().setInteractive(true);
  }

  async #stopRecorder(): Promise<Flow | null> {
    const end = this.#endRecording;
    if (!end) return null;
    this.#endRecording = undefined;
    this.#options.tabs().setInteractive(false);
    const { flow, secrets } = await end();
    secrets.forEach((value, index) => this.#options.masking.redactor.set(`${flow.id}:${index}`, value));
    return flow;
  }
}
