import type { Code } from '../model/code.js';
import type { Flow } from '../model/flow.js';
import { messageOf } from '../model/problem.js';
import { withErrors } from '../model/recorded-error.js';
import type { Step } from '../model/step.js';
import { onDatabaseWiped, type RecordedStep } from '../store/database.js';
import { saveRecording } from '../store/recordings.js';
import { flowOf } from './flow-of.js';
import type { SpanNotes } from '../outcome/span.js';

/** What a later step may take from this one. It is never stored with the flow. */
export interface StepValues {
  /** Hashes of the ids that the page first showed before it. */
  seen?: string[];
  /** The ids that came with it. */
  made?: Code[];
  /** What it saves in a variable. */
  saved?: string;
  /** The variables that the person has been told of. */
  told?: string[];
}

/** What Undo needs to know of a step. */
export interface GestureNotes {
  /** Set where the person did not mean it as a step: it prepares the next one, or checks what the last one led to. */
  part?: 'before' | 'after' | undefined;
  /** Where the steps up to this one leave its tab, masked. */
  url?: string | undefined;
  /** How many tabs there were before it. */
  tabs?: number;
  /** The app has since had input that is not recorded, so what the page shows, or also what it sends, is not this step's doing. */
  sealed?: 'page' | 'all';
}

/** A recorded step. It keeps its identity while it is revised: a press may turn out to be a drag, and typing goes on. */
export interface Entry extends RecordedStep {
  gesture?: GestureNotes | undefined;
  /** What it acted on, while that page lasts. */
  element?: Element | undefined;
  /** The table cell around it, which may outlast it. */
  cell?: Element | undefined;
  /** What its outcome is worked out from. */
  notes?: SpanNotes | undefined;
  values?: StepValues | undefined;
  /** When the person last added to it, in milliseconds since 1970. */
  at: number;
}

export interface StepListOptions {
  /** The flow without its steps. Its `secrets` are all the names given out so far. */
  head: Flow;
  steps: readonly (RecordedStep & { at?: number })[];
  /** False keeps the steps in memory only. */
  stored: boolean;
  onChange(): void;
  onStorageFailure(why: string): void;
}

/** The steps of a recording. Each change goes to IndexedDB as it happens. */
export class StepList {
  readonly head: Flow;
  readonly entries: Entry[];
  onRemoved: ((entry: Entry) => void) | undefined;
  readonly #options: StepListOptions;
  readonly #startedAt = Date.now();
  readonly #stopListening: () => void;
  /** The first index that the database does not have as it is here. */
  #unsavedFrom = 0;
  #saving: Promise<void> | undefined;

  constructor(options: StepListOptions) {
    this.#options = options;
    this.head = options.head;
    this.entries = options.steps.map((step) => ({ at: 0, ...step }));
    this.#stopListening = onDatabaseWiped(() => this.#changed(0));
    this.#scheduleSave();
  }

  get last(): Entry | undefined {
    return this.entries.at(-1);
  }

  get flow(): Flow {
    const steps = this.entries.map(({ step }) => step);
    return flowOf(this.head, steps);
  }

  has(entry: Entry | undefined): entry is Entry {
    return !!entry && this.entries.lastIndexOf(entry) >= 0;
  }

  add(entry: Entry): Entry {
    this.#changed(this.entries.push(entry) - 1);
    return entry;
  }

  /** Does nothing for a step that has been undone. */
  revise(entry: Entry, changes: Partial<Step>): void {
    const index = this.entries.lastIndexOf(entry);
    if (index < 0) return;
    entry.step = { ...entry.step, ...changes };
    this.#changed(index);
  }

  moveBefore(entry: Entry, other: Entry): void {
    this.entries.splice(this.entries.lastIndexOf(entry), 1);
    const index = this.entries.lastIndexOf(other);
    this.entries.splice(index, 0, entry);
    this.#changed(index);
  }

  remove(entry: Entry): void {
    const index = this.entries.lastIndexOf(entry);
    if (index < 0) return;
    this.entries.splice(index, 1);
    const before = this.entries[index - 1];
    // The app's errors may have had another cause.
    if (before && entry.step.errors)
      this.revise(before, { errors: withErrors(before.step.errors ?? [], entry.step.errors) });
    this.onRemoved?.(entry);
    this.#changed(index);
  }

  /** The steps of the person's last gesture. The one that opens the first page is in none. */
  get lastGesture(): Entry[] {
    const own = this.entries.slice(this.entries[0]?.step.command === 'goto' && !this.entries[0].gesture?.part ? 1 : 0);
    const main = own.findLastIndex(({ gesture }) => gesture?.part !== 'after');
    return main < 0 ? [] : own.slice(own.slice(0, main).findLastIndex(({ gesture }) => gesture?.part !== 'before') + 1);
  }

  #changed(index: number): void {
    this.#unsavedFrom = Math.min(this.#unsavedFrom, index);
    this.#scheduleSave();
    this.#options.onChange();
  }

  #scheduleSave(): void {
    if (this.#options.stored) this.#saving ??= Promise.resolve().then(() => this.#save(false));
  }

  async #save(finished: boolean): Promise<void> {
    const from = Math.min(this.#unsavedFrom, this.entries.length);
    this.#unsavedFrom = Infinity;
    this.#saving = undefined;
    const steps = this.entries.slice(from).map(({ step, picture }) => ({ step, picture }));
    try {
      await saveRecording({ flow: this.head, startedAt: this.#startedAt, finished }, from, steps);
    } catch (error) {
      this.#unsavedFrom = Math.min(this.#unsavedFrom, from);
      this.#options.onStorageFailure(messageOf(error));
    }
  }

  async close(finished: boolean): Promise<void> {
    this.#stopListening();
    await this.#saving;
    if (this.#options.stored) await this.#save(finished);
  }
}
