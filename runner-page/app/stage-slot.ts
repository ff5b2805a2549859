import { HealError } from '../../sdk/model/problem.js';
import type { FrameStage } from '../../sdk/frame-stage/frame-stage.js';
import type { Signal } from './signal.js';

/** `task` is recording, picking or an agent's work, for which the app takes the whole page. */
export type StageUse =
  { kind: 'run' } | { kind: 'task'; title: string; hint: string; cancel?: () => void; agent?: true };

/** The one place where the app is shown, and who is using it. */
export class StageSlot {
  /** Never moved or drawn anew, since that would reload the app's frame. */
  readonly container = Object.assign(document.createElement('div'), { slot: 'stage' });
  use: StageUse | undefined;
  /** The app as the last run left it. */
  stage: FrameStage | undefined;
  /** Set by the shell. Resolves when the container has its size for the current use. */
  laidOut: () => Promise<unknown> = () => Promise.resolve();
  #closing: Promise<unknown> = Promise.resolve();

  constructor(private readonly changed: Signal) {}

  async hold<T>(use: StageUse, work: () => Promise<T>): Promise<T> {
    this.refuseIfBusy();
    try {
      await this.show(use);
      return await work();
    } finally {
      await this.show(undefined);
    }
  }

  refuseIfBusy(): void {
    if (!this.use) return;
    throw new HealError({
      code: 'invalid-usage',
      what: 'The app is in use.',
      why:
        this.use.kind === 'run'
          ? 'A run is in progress.'
          : this.use.agent
            ? 'An agent is attached.'
            : 'A recording is in progress.',
      next: 'Let it finish, or stop it.',
    });
  }

  async show(use: StageUse | undefined): Promise<void> {
    this.use = use;
    this.changed.notify();
    await this.laidOut();
  }

  async close(): Promise<void> {
    const { stage } = this;
    this.stage = undefined;
    this.#closing = Promise.all([this.#closing.catch(() => undefined), stage?.close()]);
    await this.#closing;
  }
}
