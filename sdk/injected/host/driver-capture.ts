import type { eventWithTime } from '@rrweb/types';
import type { MaskingRules } from '../../dom/masking.js';
import { PageCapture } from '../../observe/capture/page-capture.js';
import { startRrweb } from '../../observe/capture/start-rrweb.js';
import { jsonOf } from '../../util/json.js';
import { asOwnListeners } from '../listeners.js';
import type { CapturePart } from './wire.js';

/** Captures the page while its host asks for that, and hands the events over with each answer. */
export class DriverCapture {
  readonly watcher: PageCapture;
  #key: string | undefined;
  #events: eventWithTime[] = [];
  #notes: string[] = [];

  constructor(masking: MaskingRules) {
    this.watcher = new PageCapture({
      ...masking,
      rrweb: {
        startRrweb: (...args) => asOwnListeners(() => startRrweb(...args)),
        // The host knows all secrets, also those that this page may not be told.
        maskEvents: (events) => [...events],
      },
      onEvents: (events) => void (this.#events = this.#events.concat(events)),
      onNote: (text) => void this.#notes.push(text),
    });
  }

  /** Another key begins with a full snapshot, as a tab needs that has come back to the front. An empty one stops. */
  follow(key: string): void {
    if (key === this.#key) return;
    this.#key = key;
    this.watcher.follow(undefined);
    this.#events = [];
    if (key) this.watcher.follow(window);
  }

  take(): CapturePart | undefined {
    this.watcher.flush();
    const [events, notes] = [this.#events.splice(0), this.#notes.splice(0)];
    return events.length || notes.length ? { events: jsonOf(events), notes, now: Date.now() } : undefined;
  }
}
