import { join } from 'node:path';
import type { Browser, BrowserContext, BrowserContextOptions, Download } from 'playwright-core';
import { clockOf } from '../../sdk/flow/clock.js';
import { expandComponents } from '../../sdk/flow/expand-components.js';
import { DEFAULT_VIEWPORT, type Flow } from '../../sdk/model/flow.js';
import { Redactor } from '../../sdk/secrets/redactor.js';
import type { RunEvent } from '../../sdk/model/run.js';
import type { Variables } from '../../sdk/model/variables.js';
import { shownPath } from '../files.js';
import { keepOutOfGit } from '../git-ignore.js';
import { freePath, noteWritten } from '../output-files.js';
import { prepareContext } from '../playwright-stage/playwright-stage.js';
import { startVideo } from './video.js';
import type { EvidenceFolder } from '../results/evidence.js';
import type { PageRun, PageRunOptions } from './run-on-page.js';
import { runInSession, type SessionOptions } from './sessions.js';
import { saveStorageState } from './storage-state.js';
import { withVariables, type GivenVariables } from './variables.js';

export interface AttemptOptions
  extends
    GivenVariables,
    Pick<
      PageRunOptions,
      | 'baseUrl'
      | 'tokens'
      | 'settings'
      | 'checks'
      | 'assistant'
      | 'force'
      | 'traffic'
      | 'onTraffic'
      | 'captures'
      | 'baselines'
    >,
    Omit<SessionOptions, 'given'> {
  /** Puts the app's data back. */
  reset?: (() => Promise<void>) | undefined;
  browser(): Promise<Browser>;
  context: BrowserContextOptions;
  signal: AbortSignal;
  video?: boolean;
  pictures?: boolean;
  saveStorageState?: string;
  onEvent(name: string, event: RunEvent): void;
}

/** A step that is waiting notices an interrupt by itself; one that is stuck in the browser has to be cut off. */
const STOP_TIMEOUT_MS = 1000;

/** One try of one row, in a context of its own. */
export class Attempt {
  readonly #saving: Promise<unknown>[] = [];
  readonly #redactor = new Redactor();

  constructor(
    readonly name: string,
    readonly folder: EvidenceFolder,
    readonly options: AttemptOptions,
  ) {}

  async #keepDownload(download: Download): Promise<void> {
    const name = this.#redactor.logText(download.suggestedFilename()).replace(/[^\p{L}\p{N}._ -]/gu, '_');
    keepOutOfGit(this.folder.path);
    const path = await freePath(join(this.folder.path, 'downloads', /^\.*$/.test(name) ? 'download' : name));
    await download.saveAs(path);
    await noteWritten(path);
    (this.folder.files.downloads ??= []).push(shownPath(path));
  }

  async #runIn(context: BrowserContext, flow: Flow, variables: Variables): Promise<PageRun> {
    const { options, folder } = this;
    const { steps } = expandComponents(flow);
    await prepareContext(context);
    const result = await runInSession(
      await context.newPage(),
      flow,
      {
        ...options,
        variables,
        recordsVideo: options.video,
        onEvent: (event) => options.onEvent(this.name, event),
        onDownload: (download) => void this.#saving.push(this.#keepDownload(download).catch(() => undefined)),
        ...(options.pictures && {
          onScreenshot: async (index, png) => {
            const path = await folder.write(`step-${index + 1}.png`, png);
            if (path) (folder.files.pictures ??= {})[steps[index]?.id ?? ''] = path;
          },
        }),
      },
      { ...options, given: options },
    );
    if (options.saveStorageState && result.run.status === 'passed')
      await saveStorageState(context, options.saveStorageState, options.force);
    return result;
  }

  async run(written: Flow, row: Variables): Promise<PageRun> {
    const { options } = this;
    const { flow, variables } = withVariables(written, options, row);
    for (const name of flow.secrets) this.#redactor.set(name, variables[name] ?? '');
    this.#redactor.addTokens(options.tokens ?? []);
    const viewport = flow.viewport ?? DEFAULT_VIEWPORT;
    const browser = await options.browser();
    await options.reset?.();
    // A reset takes the server's sessions with it.
    if (options.reset) options.sessions.clear();
    const clock = clockOf(flow);
    const place = { timezoneId: clock?.timeZone, locale: options.context.locale ?? clock?.locale };
    // A service worker's requests would pass the recorded traffic by.
    const serviceWorkers = options.traffic && 'block';
    const context = await browser.newContext({ ...options.context, ...place, serviceWorkers, viewport });
    const stopVideo = options.video ? await startVideo(browser, context, viewport) : undefined;
    const close = (): Promise<void> => context.close().catch(() => undefined);
    const cutOff = (): void => void setTimeout(() => void close(), STOP_TIMEOUT_MS).unref();
    options.signal.addEventListener('abort', cutOff);
    try {
      return await this.#runIn(context, flow, variables);
    } finally {
      // A download that never ends must not hold up the suite.
      const overdue = setTimeout(() => void close(), options.settings?.navigationTimeout ?? 30_000);
      await Promise.all(this.#saving);
      clearTimeout(overdue);
      options.signal.removeEventListener('abort', cutOff);
      await close();
      const video = await stopVideo?.().catch(() => undefined);
      if (video) this.folder.files.video = await this.folder.write('video.webm', video);
    }
  }
}
