import type { NetworkEntry } from './observer.js';

const MIN_OPEN_MS = 1000;
/** An app may rest this long between an answer and its next poll. */
const MAX_GAP_MS = 1000;
const MAX_ENDPOINTS = 100;

const endpointOf = ({ request }: NetworkEntry): string => request.url.replace(/[?#].*/s, '');

/** A step's write ends a long poll, and the app opens the next. That one is not the step's, and no answer is due. */
export class LongPolls {
  readonly #polls = new WeakSet<NetworkEntry>();
  readonly #answeredAt = new Map<string, number>();

  /** Whether a request that has just started goes on with a poll. */
  continues(entry: NetworkEntry): boolean {
    const gap = performance.now() - (this.#answeredAt.get(endpointOf(entry)) ?? -Infinity);
    if (entry.request.method !== 'GET' || gap > MAX_GAP_MS) return false;
    this.#polls.add(entry);
    return true;
  }

  /** `isOutlived`: a later step came while it was open, so the person did not wait for it either. */
  answered(entry: NetworkEntry, isOutlived: boolean): void {
    if (!this.#polls.has(entry) && !(isOutlived && (entry.time ?? 0) > MIN_OPEN_MS)) return;
    if (this.#answeredAt.size > MAX_ENDPOINTS) this.#answeredAt.clear();
    this.#answeredAt.set(endpointOf(entry), performance.now());
  }
}
