import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { problemOf, type Problem } from '../../sdk/model/problem.js';
import { onStoreChange, type Topic } from '../../sdk/store/changes.js';
import { storageFailure } from '../../sdk/store/writing.js';
import { problemNote, skeleton } from './parts.js';

/** Reads from the store for a component: at first, when `key` changes, and when any tab changes one of the topics. */
export class Query<T> implements ReactiveController {
  value: T | undefined;
  problem: Problem | undefined;
  #loaded = false;
  #loading = false;
  #stale = false;
  #lastKey: string | undefined;
  #stopListening: (() => void) | undefined;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly topics: readonly Topic[],
    private readonly read: () => Promise<T>,
    private readonly key: () => string = () => '',
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    this.#stopListening = onStoreChange((topic) => {
      if (this.topics.includes(topic)) void this.reload();
    });
  }

  hostDisconnected(): void {
    this.#stopListening?.();
  }

  hostUpdate(): void {
    const key = this.key();
    if (key === this.#lastKey) return;
    this.#lastKey = key;
    void this.reload();
  }

  /** One read at a time: changes during it lead to one more. */
  async reload(): Promise<void> {
    this.#stale = true;
    if (this.#loading) return;
    this.#loading = true;
    while (this.#stale) {
      this.#stale = false;
      try {
        this.value = await this.read();
        this.problem = undefined;
      } catch (error) {
        this.problem = problemOf(error instanceof DOMException ? storageFailure(error) : error);
      }
    }
    this.#loading = false;
    this.#loaded = true;
    this.host.requestUpdate();
  }

  render(ready: (value: T) => unknown): unknown {
    if (this.problem) return problemNote(this.problem);
    return this.#loaded ? ready(this.value as T) : skeleton();
  }
}
