import type { Browser, BrowserContext, BrowserContextOptions } from 'playwright-core';
import type { DialogQueue } from '../../sdk/agent/dialog-queue.js';
import type { StageSource } from '../../sdk/agent/live-run.js';
import { DEFAULT_VIEWPORT } from '../../sdk/model/flow.js';
import { launchBrowser, type LaunchOptions } from '../browser/launch.js';
import {
  PLAYWRIGHT_CAPABILITIES,
  PlaywrightStage,
  prepareContext,
  type PlaywrightStageOptions,
} from '../playwright-stage/playwright-stage.js';

export interface StageWithContext {
  stage: PlaywrightStage;
  context: BrowserContext;
}

/** A browser of Heal's own, started when the first command needs it, and again after it has been closed. */
export class LaunchedBrowser implements StageSource {
  readonly capabilities = PLAYWRIGHT_CAPABILITIES;
  #browser: Promise<Browser> | undefined;
  #own: StageWithContext | undefined;

  constructor(
    private readonly launch: LaunchOptions,
    private readonly context: BrowserContextOptions,
    private readonly stageOptions: PlaywrightStageOptions,
  ) {}

  /** Undefined while no page is open. */
  get stage(): PlaywrightStage | undefined {
    return this.#own?.context.pages().length ? this.#own.stage : undefined;
  }

  /** With storage of its own. The caller closes the context. */
  async newStage(options: PlaywrightStageOptions = {}): Promise<StageWithContext> {
    const running = await this.#browser?.catch(() => undefined);
    const browser = running?.isConnected() ? running : await (this.#browser = launchBrowser(this.launch));
    const context = await browser.newContext({ ...this.context, viewport: DEFAULT_VIEWPORT });
    await prepareContext(context);
    return {
      context,
      stage: await PlaywrightStage.open(await context.newPage(), { ...this.stageOptions, ...options }),
    };
  }

  async open(onDialog: DialogQueue['ask']): Promise<{ stage: PlaywrightStage }> {
    // A person who has closed the window has not given up what they recorded there.
    if (!this.stage && (await this.#own?.stage.tools.isRecording()))
      await this.#own?.context.newPage().catch(() => undefined);
    if (this.#own && this.stage) return this.#own;
    await this.#own?.context.close().catch(() => undefined);
    return (this.#own = await this.newStage({ onDialog }));
  }

  async close(): Promise<void> {
    const [own, browser] = [this.#own, this.#browser];
    this.#own = this.#browser = undefined;
    await own?.stage.close().catch(() => undefined);
    await browser?.then((one) => one.close()).catch(() => undefined);
  }
}
