import type { eventWithTime } from '@rrweb/types';
import { summariseRun, type RunEvent } from '../../sdk/model/run.js';
import type { RunLabels } from '../../sdk/store/records.js';
import { RunCapture } from '../../sdk/store/run-capture.js';
import { headOfRun, saveRun } from '../../sdk/store/runs.js';

/** Writing each event by itself would slow the run; this much is the most that a crash can lose. */
const WRITE_DELAY = 300;

/** The events and the capture of one run, stored as they come. A failure to store never fails the run. */
export class RunLog {
  readonly events: RunEvent[] = [];
  #stored = 0;
  #capture: eventWithTime[] = [];
  readonly #storedCapture: RunCapture;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #writes: Promise<unknown> = Promise.resolve();

  constructor(
    readonly runId: string,
    readonly labels: RunLabels,
    private readonly onFailure: (error: unknown) => void,
  ) {
    this.#storedCapture = new RunCapture(runId);
  }

  add(event: RunEvent): void {
    this.events.push(event);
    this.#writeSoon();
  }

  addCapture(events: readonly eventWithTime[]): void {
    this.#capture = this.#capture.concat(events);
    this.#writeSoon();
  }

  /** After the database was deleted, the run's start has to be stored again. */
  rewind(): void {
    this.#stored = 0;
  }

  /** Resolves when all so far is stored. */
  async flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const [from, capture] = [this.#stored, this.#capture];
    [this.#stored, this.#capture] = [this.events.length, []];
    const counted = this.events.slice(0, from).some(({ type }) => type === 'run-finished');
    const fresh = counted ? [] : this.events.slice(from);
    const writes = [
      fresh.length ? saveRun(headOfRun(summariseRun(this.events), this.labels), from, fresh) : Promise.resolve(),
      this.#storedCapture.append(capture),
    ];
    this.#writes = Promise.all([this.#writes, ...writes.map((writing) => writing.catch(this.onFailure))]);
    await this.#writes;
  }

  #writeSoon(): void {
    this.#timer ??= setTimeout(() => void this.flush(), WRITE_DELAY);
  }
}
