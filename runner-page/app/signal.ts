/** Says that something has changed. Listeners read the new state themselves. */
export class Signal {
  readonly #listeners = new Set<() => void>();

  /** Returns the function that stops listening. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  readonly notify = (): void => {
    for (const listener of this.#listeners) listener();
  };
}
