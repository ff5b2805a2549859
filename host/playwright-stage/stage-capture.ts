import type { eventWithTime } from '@rrweb/types';
import type { Page } from 'playwright-core';
import type { CapturePart } from '../../sdk/injected/host/wire.js';
import { maskEvents, maskEverydaySecrets } from '../../sdk/observe/capture/mask-events.js';
import type { Redactor } from '../../sdk/secrets/redactor.js';
import { newId } from '../../sdk/util/id.js';
import type { CaptureSink } from './driver-link.js';

const MAX_CHARACTERS = 30_000_000;
/** A browser whose clock is further off than this runs on another machine. */
const MAX_SKEW_MS = 2000;

/** The rrweb events of whichever tab is the current one. They are masked at the end, when all secrets are known. */
export class StageCapture implements CaptureSink {
  #parts: { events: string; skew: number }[] = [];
  #characters = 0;
  #followed: { page: Page; key: string } | undefined;
  #isOn = true;

  constructor(
    private readonly currentTab: () => Page,
    private readonly onNote: (text: string) => void,
  ) {}

  keyFor(page: Page): string {
    if (!this.#isOn || page !== this.currentTab()) return '';
    if (this.#followed?.page !== page) this.#followed = { page, key: newId() };
    return this.#followed.key;
  }

  add({ events, notes, now }: CapturePart): void {
    for (const text of notes) this.onNote(text);
    const skew = Date.now() - now;
    this.#parts.push({ events, skew: Math.abs(skew) > MAX_SKEW_MS ? skew : 0 });
    this.#characters += events.length;
    if (this.#characters <= MAX_CHARACTERS) return;
    this.#isOn = false;
    this.onNote('The capture is over 30 MB, and ends here. Steps are not affected.');
  }

  /** Ends the capture. */
  take(redactor: Redactor): eventWithTime[] {
    this.#isOn = false;
    const parsed = this.#parts
      .splice(0)
      .flatMap(({ events, skew }) =>
        (JSON.parse(events) as eventWithTime[]).map((event) => ({ ...event, timestamp: event.timestamp + skew })),
      );
    const masked = maskEvents(parsed, redactor);
    maskEverydaySecrets(masked, redactor);
    return masked;
  }
}
