import type { Step } from '../../../sdk/model/step.js';

/** Long enough for the page to answer, and for a person to finish a word. */
const DELAY_MS = 400;
const MAX_PICTURES = 500;

/** A screenshot after each step of a person's. Where the next step follows at once, the picture may show that too. */
export class StepPictures {
  readonly #take: () => Promise<string>;
  readonly #taken = new Map<string, string>();
  /** What each step was when it was last seen. Typing revises its step. */
  readonly #seen = new Map<string, string>();
  #due = new Set<string>();
  #timer: NodeJS.Timeout | undefined;
  #work: Promise<void> = Promise.resolve();

  constructor(take: () => Promise<string>) {
    this.#take = take;
  }

  notice(steps: readonly Step[]): void {
    for (const step of steps) {
      const { target, ...args } = step.args;
      const [before, now] = [this.#seen.get(step.id), JSON.stringify([step.command, args])];
      if (before === now || (before ? step !== steps.at(-1) : this.#seen.size >= MAX_PICTURES)) continue;
      if (!before) this.#flush();
      this.#seen.set(step.id, now);
      this.#due.add(step.id);
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#flush(), DELAY_MS).unref();
    }
  }

  #flush(): void {
    const ids = [...this.#due];
    this.#due = new Set();
    if (!ids.length) return;
    this.#work = this.#work.then(async () => {
      // The page may be leaving, and then the next one is the step's result.
      const picture = await this.#take()
        .catch(this.#take)
        .catch(() => undefined);
      for (const id of ids) if (picture) this.#taken.set(id, picture);
    });
  }

  /** In base64, by step id. */
  async finish(): Promise<Record<string, string>> {
    clearTimeout(this.#timer);
    this.#flush();
    await this.#work;
    return Object.fromEntries(this.#taken);
  }
}
