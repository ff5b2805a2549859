import type { eventWithTime } from '@rrweb/types';
import { isElement } from '../../dom/composed.js';
import { documentOf } from '../../dom/frames.js';
import { messageOf } from '../../model/problem.js';
import type { CapturePoint } from '../../model/run.js';
import type { PageWatcher } from '../pages/watch-pages.js';
import type * as rrweb from './capture.lazy.js';
import type { MaskingRules } from '../../dom/masking.js';
import type { RunningRrweb } from './start-rrweb.js';

export type Rrweb = typeof rrweb;

export interface CaptureOptions extends MaskingRules {
  /** A promise where it is loaded on demand, which keeps it out of the injected script. */
  rrweb: Rrweb | Promise<Rrweb>;
  /** Gets rrweb events in batches, already masked. */
  onEvents(events: eventWithTime[]): void;
  onNote(text: string): void;
  /** Secrets are not known beforehand: what a person types may turn out to be one. */
  learnsSecrets?: boolean;
}

/** rrweb takes about a second for this many elements, during which the app stands still. */
const MAX_PAGE_SIZE = 20_000;
const MAX_CHANGE_SIZE = 4000;
const FLUSH_MS = 400;
/** After typing, events wait this long or for the end of the page, since only a whole value shows itself to be a secret. */
const TYPING_HOLD_MS = 60_000;
const RESUME_MS = 1000;

const sizeOf = (node: Node): number =>
  1 + (isElement(node) && node.firstElementChild ? node.querySelectorAll('*').length : 0);

/** Captures one tab's pages with rrweb: a full snapshot at each load, then changes. */
export class PageCapture implements PageWatcher {
  readonly #options: CaptureOptions;
  #rrweb: Rrweb | undefined;
  #window: Window | undefined;
  #running: (RunningRrweb & { document: Document }) | undefined;
  #batch: eventWithTime[] = [];
  #flushTimer = 0;
  #resumeTimer = 0;
  #paused = false;

  constructor(options: CaptureOptions) {
    this.#options = options;
    const begin = (loaded: Rrweb): void => {
      this.#rrweb = loaded;
      this.#start();
    };
    const { rrweb } = options;
    // zone.js replaces the global Promise.
    if ('then' in rrweb)
      rrweb.then(begin, (error) => options.onNote(`The page cannot be captured. ${messageOf(error)}`));
    else begin(rrweb);
  }

  /** Captures this tab from now on; undefined stops. */
  follow(window: Window | undefined): void {
    if (window === this.#window) return;
    this.#halt();
    this.#window = window;
    this.#start();
  }

  /** Nothing is captured in a pause, and a full snapshot follows it. */
  setPaused(paused: boolean): void {
    this.#paused = paused;
    if (paused) this.#halt();
    else this.#start();
  }

  document(window: Window, signal: AbortSignal): void {
    const ifFollowed = (act: () => void) => (): void => (window === this.#window ? act() : undefined);
    const start = ifFollowed(() => this.#start());
    window.addEventListener('DOMContentLoaded', start, { signal });
    window.addEventListener('pageshow', start, { signal });
    window.addEventListener(
      'pagehide',
      ifFollowed(() => this.#halt()),
      { signal },
    );
    const hold = (): void => {
      clearTimeout(this.#flushTimer);
      this.#flushTimer = setTimeout(() => this.flush(), TYPING_HOLD_MS);
    };
    if (this.#options.learnsSecrets) window.addEventListener('input', hold, { capture: true, signal });
    start();
  }

  /** Our observer is older than rrweb's, so it hears first, and stopping rrweb here spares it the change. */
  mutations(records: readonly MutationRecord[]): void {
    if (!this.#running) return;
    const added = new Set(records.flatMap(({ addedNodes }) => [...addedNodes]));
    let size = records.length;
    for (const node of added) if (size <= MAX_CHANGE_SIZE && !added.has(node.parentNode as Node)) size += sizeOf(node);
    if (size <= MAX_CHANGE_SIZE) return;
    this.#halt();
    this.#options.onNote(
      'The page changed thousands of elements at once, so its capture has a gap. Steps are not affected.',
    );
    this.#resumeTimer = setTimeout(() => this.#start(), RESUME_MS);
  }

  picture(element?: Element): CapturePoint | undefined {
    this.#start();
    if (!this.#running) return undefined;
    const nodeId = element && this.#running.idOf(element);
    return { at: Date.now(), ...(nodeId && nodeId > 0 && { nodeId }) };
  }

  #start(): void {
    const window = this.#window;
    const document = documentOf(window);
    if (this.#paused || !this.#rrweb || !window || !document || document === this.#running?.document) return;
    if (document.readyState === 'loading' || document.URL === 'about:blank') return;
    this.#halt();
    if (document.getElementsByTagName('*').length > MAX_PAGE_SIZE) {
      this.#options.onNote('The page has over 20,000 elements, so it is not captured. Steps are not affected.');
      return;
    }
    try {
      this.#running = { document, ...this.#rrweb.startRrweb(window, this.#options, (event) => this.#add(event)) };
    } catch (error) {
      this.#options.onNote(`The page could not be captured: ${messageOf(error)}`);
    }
  }

  #add(event: eventWithTime): void {
    this.#batch.push(event);
    this.#flushTimer ||= setTimeout(() => this.flush(), FLUSH_MS);
  }

  flush(): void {
    clearTimeout(this.#flushTimer);
    this.#flushTimer = 0;
    const events = this.#rrweb?.maskEvents(this.#batch.splice(0), this.#options.redactor);
    if (events?.length) this.#options.onEvents(events);
  }

  #halt(): void {
    clearTimeout(this.#resumeTimer);
    const running = this.#running;
    this.#running = undefined;
    try {
      running?.stop();
    } catch {
      // Its page has gone, and its patches with it.
    }
    this.flush();
  }
}
