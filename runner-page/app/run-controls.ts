import type { Signal } from './signal.js';

const SLOW_MOTION_DELAY = 600;

/** The debugger's buttons. A run waits at `gate` before each step. */
export class RunControls {
  slowMotion = false;
  /** The run will stop before its next step. */
  pausing = false;
  /** The index of the step that the run is waiting before. */
  pausedAt: number | undefined;
  readonly #breakpoints = new Set<string>();
  #release: (() => void) | undefined;

  constructor(private readonly changed: Signal) {}

  hasBreakpoint(flowId: string, stepId: string): boolean {
    return this.#breakpoints.has(`${flowId} ${stepId}`);
  }

  toggleBreakpoint(flowId: string, stepId: string): void {
    if (!this.#breakpoints.delete(`${flowId} ${stepId}`)) this.#breakpoints.add(`${flowId} ${stepId}`);
    this.changed.notify();
  }

  toggleSlowMotion(): void {
    this.slowMotion = !this.slowMotion;
    this.changed.notify();
  }

  pause(): void {
    this.pausing = true;
    this.changed.notify();
  }

  /** Runs one step and pauses again. */
  step(): void {
    if (this.pausedAt === undefined) return;
    this.pausing = true;
    this.#release?.();
  }

  resume(): void {
    this.pausing = false;
    this.#release?.();
    this.changed.notify();
  }

  /** `beforePause` is awaited before the pause shows. */
  async gate(
    index: number,
    atBreakpoint: boolean,
    signal: AbortSignal,
    beforePause: () => Promise<void>,
  ): Promise<void> {
    if (this.slowMotion && index > 0 && !this.pausing) await this.#wait(signal, SLOW_MOTION_DELAY);
    if (!this.pausing && !atBreakpoint) return;
    this.pausing = true;
    await beforePause();
    // Resume may have been pressed meanwhile.
    if (!(this.pausing as boolean)) return;
    this.pausedAt = index;
    this.changed.notify();
    await this.#wait(signal);
    this.pausedAt = undefined;
    this.changed.notify();
  }

  #wait(signal: AbortSignal, milliseconds?: number): Promise<void> {
    return new Promise((resolve) => {
      if (signal.aborted) return resolve();
      const timer = milliseconds && setTimeout(() => release(), milliseconds);
      const release = (): void => {
        clearTimeout(timer);
        signal.removeEventListener('abort', release);
        this.#release = undefined;
        resolve();
      };
      this.#release = release;
      signal.addEventListener('abort', release);
    });
  }
}
