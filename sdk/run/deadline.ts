import { HealError, type Problem } from '../model/problem.js';
import type { RunEventBody } from '../model/run.js';
import type { Stage } from '../stage/stage.js';
import type { Activity } from '../model/activity.js';

export interface DeadlineOptions {
  stage: Pick<Stage, 'activity' | 'sleep' | 'failsWhenHidden'> & { call(name: 'showsProgress'): Promise<boolean> };
  timeout: number;
  /** How long to go on while the app is still loading or fetching. */
  extendedTimeout: number;
  /** How long the app is known to take. */
  lateBy?: number | undefined;
  signal: AbortSignal | undefined;
  emit(event: RunEventBody): void;
}

/** After this long with nothing coming or going, a page has finished rendering. */
const QUIET_MS = 150;
/** A page that never stops changing is as settled as it gets after this long. */
const RESTLESS_MS = 1500;
/** Later timers are more likely to end a session than to draw an element. */
const MAX_AWAITED_TIMER_MS = 10_000;
/** A spinner may never stop, so a page that only looks busy gets this many timeouts. */
const BUSY_TIMEOUTS = 3;
/** A try that takes longer was held up by a busy page or machine. */
const STALL_MS = 500;
const PAUSES_MS = [10, 15, 15, 20, 20, 20, 30, 30];

export const STOPPED: Problem = {
  code: 'stopped',
  what: 'The run was stopped.',
  why: 'It was asked to stop.',
  next: 'Run it again.',
};

export function throwIfStopped(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new HealError(STOPPED);
}

/** The time that one step has for all its waiting. */
export class Deadline {
  readonly #options: DeadlineOptions;
  #startedAt = performance.now();
  #triedAt = this.#startedAt;
  #stalled = 0;
  #tries = 0;
  #hurried = false;

  constructor(options: DeadlineOptions) {
    this.#options = options;
  }

  get #elapsed(): number {
    return performance.now() - this.#startedAt;
  }

  allow(timeout: number): void {
    this.#options.timeout = timeout;
  }

  restart(): void {
    this.#startedAt = this.#triedAt = performance.now();
    this.#tries = this.#stalled = 0;
  }

  /** Whether nothing that could still bring an element is on its way within this step's time. */
  isSettled({ loading, requests, nextTimerIn = Infinity, quietFor, hidden }: Activity): boolean {
    if (
      loading ||
      requests > 0 ||
      hidden ||
      nextTimerIn < Math.min(this.#options.timeout, MAX_AWAITED_TIMER_MS) - this.#elapsed
    )
      return false;
    if (this.#elapsed < (this.#options.lateBy ?? 0) * 1.25) return false;
    return quietFor >= QUIET_MS || this.#elapsed >= RESTLESS_MS;
  }

  /** Waits a moment before the next try. False, at once, if there is no time for one. */
  async pause(): Promise<boolean> {
    const { stage, timeout, extendedTimeout, signal } = this.#options;
    throwIfStopped(signal);
    this.#stalled += Math.max(0, performance.now() - this.#triedAt - STALL_MS);
    this.#triedAt = performance.now();
    if (this.#elapsed >= timeout) {
      const activity = await stage.activity();
      if (activity.hidden) await this.#untilShown();
      else if (this.#elapsed >= extendedTimeout || !(await this.#isWorking(activity))) return false;
    }
    if (!this.#hurried) await stage.sleep(PAUSES_MS[this.#tries++] ?? 50);
    this.#hurried = false;
    return true;
  }

  async #isWorking({ loading, requests, quietFor }: Activity): Promise<boolean> {
    const { stage, timeout } = this.#options;
    if (loading || requests > 0 || this.#elapsed - this.#stalled < timeout) return true;
    if (this.#elapsed >= timeout * BUSY_TIMEOUTS) return false;
    return quietFor < QUIET_MS || stage.call('showsProgress').catch(() => false);
  }

  /** For a try that has done its own waiting: the next pause is left out. */
  hurry(): void {
    this.#hurried = true;
  }

  /** The browser stalls a hidden app, so its slowness says nothing about it. */
  async #untilShown(): Promise<void> {
    const { stage, signal } = this.#options;
    if (stage.failsWhenHidden) {
      throw new HealError({
        code: 'timeout',
        what: 'The step did not finish while the app was hidden.',
        why: 'The browser stalls a tab that is in the background or covered, and nothing heals there.',
        next: 'Ask the user to keep the tab in view, then try again.',
      });
    }
    this.#options.emit({
      type: 'paused',
      reason: 'The app is in a hidden tab, where the browser stalls it. Show the tab to go on.',
    });
    while ((await stage.activity()).hidden) {
      throwIfStopped(signal);
      await stage.sleep(200);
    }
    this.#options.emit({ type: 'resumed' });
    this.restart();
  }
}
