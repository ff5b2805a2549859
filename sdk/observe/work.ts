import { isElement, type AppWindow } from '../dom/composed.js';
import { onCapture, ownedBy, patch } from '../dom/patch.js';
import { isSameSite } from '../util/site.js';
import { nextTask, sleep } from '../runtime/clock.js';
import type { NetworkEntry, Observer } from './observer.js';
import { isFromScript } from './page-event.js';
import type { PageWatcher } from './pages/watch-pages.js';
import type { Activity } from '../model/activity.js';
import { LongPolls } from './long-polls.js';

/** Something that the app has started and that has not happened yet. */
interface Job {
  kind: 'timer' | 'frame' | 'request' | 'script' | 'page' | 'worker';
  /** 1 for work that an event or a page load started, 2 for work that this work started, and so on. */
  depth: number;
  /** The input during which its chain began. */
  input: number;
  delay: number;
  startedAt: number;
  page: AbortSignal;
  /** How long after its start the end of a run still waits for it. */
  timeout: number;
}

type Cause = Pick<Job, 'depth' | 'input'> & Partial<Pick<Job, 'delay'>>;

/** Debounces after typing are longer than the timers that follow a click. */
export const MAX_TIMER_MS = { pointer: 50, keys: 300 };
/** Input masks move the caret in a short timer or a frame after each key. */
export const BETWEEN_KEYS_MS = 20;

/** Deeper chains are loops: spinners, clocks and polling. */
const MAX_DEPTH = 2;
const MAX_REQUEST_DEPTH = 4;
const SETTLE_LIMIT_MS = 1000;
/** A script that takes longer is taken for lost, so that one dead tracker does not hold up every step. */
const SCRIPT_TIMEOUT_MS = 10_000;

/** An answer that takes longer is taken for a long poll. Few of those are writes. */
const MAX_READ_WAIT_MS = 5000;
export const MAX_WRITE_WAIT_MS = 10_000;
/** A later timer is more likely to hide a message than to save something. */
const MAX_TIMER_WAIT_MS = 1000;

/** A page cannot see a worker's requests, so the end of a run gives a worker this long to answer. */
const MAX_WORKER_WAIT_MS = 1500;

const BODY_READERS = ['json', 'text', 'blob', 'arrayBuffer', 'formData'];

function loadsCode(element: Element): boolean {
  if (element.localName === 'link') return element.matches('[rel=modulepreload][href]');
  const script = element as HTMLScriptElement;
  return script.localName === 'script' && !!script.src && !script.noModule && /^(module|.*script|)$/i.test(script.type);
}

/** Keeps track of the app's timers, frames and requests, so that a step waits for what it started and for nothing else. */
export class WorkTracker implements PageWatcher {
  readonly #jobs = new Set<Job>();
  readonly #pages = new WeakMap<Document, AbortSignal>();
  readonly #globals = new WeakMap<Window, AbortSignal>();
  /** The job whose callback, or whose promise reactions, are running. */
  #running: Cause | undefined;
  #input = 0;
  /** The input during which the last page loaded. */
  #loadInput = 0;
  #changedAt = 0;
  /** Whether anything has happened since the last press of the pointer. */
  reacted = false;

  constructor(observer: Observer) {
    const open = new WeakMap<NetworkEntry, Job>();
    const polls = new LongPolls();
    observer.listen((observation) => {
      if (!('entry' in observation) || !isFromScript(observation.entry)) return;
      const { entry, from } = observation;
      const [job, page] = [open.get(entry), from && this.#globals.get(from)];
      if (observation.type === 'request-finished') polls.answered(entry, job?.input !== this.#input);
      else if (polls.continues(entry)) return;
      if (observation.type === 'request-started' && from && page)
        open.set(entry, this.#beginRequest(page, { ...entry.request, from: from.origin }));
      // The handlers of an XMLHttpRequest begin a chain of their own.
      else if (job && entry.resourceType === 'xhr') this.#jobs.delete(job);
      else if (job) this.#finish(job);
    });
  }

  /** What starts from now on is the work of a new input. */
  beginInput(): void {
    this.#input++;
    this.#running = undefined;
  }

  /** For a wait that is no request of the app's. Returns the function that ends it. */
  beginWait(page = new AbortController().signal): () => void {
    const job = this.#beginRequest(page);
    return () => this.#finish(job);
  }

  #beginRequest(page: AbortSignal, request?: { method: string; url: string; from: string }): Job {
    const job = this.#begin('request', 0, page);
    if (!request || isSameSite(request.url, request.from))
      job.timeout = request && request.method !== 'GET' ? MAX_WRITE_WAIT_MS : MAX_READ_WAIT_MS;
    this.reacted = true;
    return job;
  }

  #begin(kind: Job['kind'], delay: number, page: AbortSignal): Job {
    const { depth, input } = this.#running ?? { depth: 0, input: this.#input };
    const timeout = kind === 'timer' && delay <= MAX_TIMER_WAIT_MS && input !== this.#loadInput ? delay + 100 : 0;
    const job = { kind, depth: depth + 1, input, delay, startedAt: performance.now(), page, timeout };
    this.#jobs.add(job);
    return job;
  }

  #finish(job: Job): void {
    this.#jobs.delete(job);
    this.#run(job);
  }

  #run(cause: Cause): void {
    this.#running = cause;
    void nextTask().then(() => {
      if (this.#running === cause) this.#running = undefined;
    });
  }

  #pending(): Job[] {
    for (const job of this.#jobs) if (job.page.aborted) this.#jobs.delete(job);
    return [...this.#jobs].filter(
      ({ kind, depth }) => depth <= (kind === 'request' ? MAX_REQUEST_DEPTH : MAX_DEPTH) || kind === 'script',
    );
  }

  /** Waits for the last input's requests, its frames, and its timers of up to `maxTimer` milliseconds. */
  async settle({ maxTimer, requests = true, frames = true }: SettleOptions): Promise<void> {
    const limit = performance.now() + SETTLE_LIMIT_MS;
    const counts = { worker: false, timer: true, frame: frames, request: requests, script: requests, page: false };
    const busy = (): boolean =>
      this.#pending().some((job) => job.input === this.#input && counts[job.kind] && job.delay <= maxTimer);
    // Frameworks schedule through messages, which we do not see; two idle tasks in a row let those through.
    for (let idle = 0; idle < 2 && performance.now() < limit; idle = busy() ? 0 : idle + 1) {
      await (busy() ? sleep(2) : nextTask());
    }
  }

  get status(): Pick<Activity, 'requests' | 'unfinished' | 'started' | 'quietFor' | 'nextTimerIn'> & {
    scripts: number;
  } {
    const now = performance.now();
    const pending = this.#pending();
    const due = pending.filter(({ kind }) => kind === 'timer').map(({ startedAt, delay }) => startedAt + delay - now);
    const started = pending.filter(({ input }) => input === this.#input);
    const delays = started.flatMap(({ kind, delay }) => (kind === 'timer' ? delay : []));
    return {
      started: {
        requests: started.filter(({ kind, timeout }) => kind === 'request' && timeout).length,
        ...(delays.length && { timer: delays.reduce((a, b) => Math.min(a, b)) }),
      },
      scripts: pending.filter(({ kind, startedAt }) => kind === 'script' && now - startedAt < SCRIPT_TIMEOUT_MS).length,
      // An older request that is still open is a stream or a long poll.
      requests: pending.filter(
        ({ kind, input, startedAt }) => kind === 'request' && (input === this.#input || now - startedAt < 5000),
      ).length,
      // What a page asked for as it loaded, and did without since, is a long poll.
      unfinished: pending.filter(
        ({ input, startedAt, timeout }) =>
          now - startedAt < timeout && (input === this.#input || input !== this.#loadInput),
      ).length,
      quietFor: now - this.#changedAt,
      ...(due.length && { nextTimerIn: due.reduce((a, b) => Math.min(a, b)) }),
    };
  }

  globals(window: AppWindow, signal: AbortSignal): void {
    this.#globals.set(window, signal);
    type Callback = (...args: unknown[]) => void;
    type Schedule = (callback: Callback, ...rest: unknown[]) => number;
    const schedulers = window as unknown as Record<string, Schedule>;
    const cancellers = window as unknown as Record<string, (id: number) => void>;

    const track = (kind: Job['kind'], start: string, cancel: string): void => {
      const byId = new Map<number, Job>();
      const schedule =
        (original: Schedule): Schedule =>
        (callback, ...rest) => {
          if (typeof callback !== 'function') return original.call(window, callback, ...rest);
          const job = this.#begin(kind, Number(rest[0]) || 0, signal);
          const run: Callback = (...args) => {
            byId.delete(id);
            this.#finish(job);
            callback.apply(window, args);
          };
          // An error is reported to the window that the callback belongs to.
          const id = original.call(window, ownedBy(window, run), ...rest);
          byId.set(id, job);
          return id;
        };
      const clear = (original: (id: number) => void) => (id: number) => {
        const job = byId.get(id);
        if (job) this.#jobs.delete(job);
        byId.delete(id);
        original.call(window, id);
      };
      patch(schedulers, start, schedule, signal);
      patch(cancellers, cancel, clear, signal);
    };
    track('timer', 'setTimeout', 'clearTimeout');
    track('frame', 'requestAnimationFrame', 'cancelAnimationFrame');

    const repeat =
      (original: Schedule): Schedule =>
      (callback, ...rest) => {
        const run: Callback = (...args) => {
          this.#run({ depth: Infinity, input: 0 });
          callback.apply(window, args);
        };
        return original.call(window, typeof callback === 'function' ? ownedBy(window, run) : callback, ...rest);
      };
    patch(schedulers, 'setInterval', repeat, signal);

    const awaitWorker = (worker: Worker): void => {
      const job = Object.assign(this.#begin('worker', 0, signal), { timeout: MAX_WORKER_WAIT_MS });
      const end = (): void => void this.#jobs.delete(job);
      worker.addEventListener('message', end, { once: true, signal });
      setTimeout(end, MAX_WORKER_WAIT_MS);
    };
    const posting = (post: Worker['postMessage']): typeof post =>
      function (this: Worker, ...args: unknown[]) {
        Reflect.apply(post, this, args);
        awaitWorker(this);
      };
    patch(window.Worker.prototype, 'postMessage', posting, signal);

    type Reader = (this: Response) => Promise<unknown>;
    const beginReading = (): (() => void) => this.beginWait(signal);
    const reading = (read: Reader): Reader =>
      function () {
        return read.call(this).finally(beginReading());
      };
    for (const name of BODY_READERS)
      patch(window.Response.prototype as unknown as Record<string, Reader>, name, reading, signal);
  }

  document(window: AppWindow, signal: AbortSignal): void {
    this.#pages.set(window.document, signal);
    const outer = window.frameElement?.ownerDocument;
    if (!outer || !this.#pages.has(outer)) this.#loadInput = this.#input;
    else onCapture(window, 'beforeunload', () => this.#awaitPage(signal), signal);
    this.#changedAt = performance.now();
    this.#running = undefined;
    this.reacted = true;
    onCapture(window, 'pointerdown', () => (this.reacted = false), signal);
  }

  mutations(records: readonly MutationRecord[]): void {
    // An earlier step's timer may end an animation during which the app ignored this press.
    const { input = this.#input, depth = 0, delay = 0 } = this.#running ?? {};
    this.reacted ||= input === this.#input || depth > MAX_DEPTH || delay <= MAX_TIMER_MS.keys;
    for (const { addedNodes, removedNodes, target, attributeName } of records) {
      // Chromium sends a dialog's `close` event with the next frame, so that frame is a job too.
      if (attributeName === 'open' && isElement(target) && target.matches('dialog:not([open])'))
        target.ownerDocument.defaultView?.requestAnimationFrame(() => undefined);
      const added = [...addedNodes].filter(isElement);
      if (added.length || [...removedNodes].some(isElement)) this.#changedAt = performance.now();
      for (const element of added) {
        if (loadsCode(element)) this.#awaitScript(element);
        for (const frame of [element, ...element.querySelectorAll('iframe')]) this.#awaitFrame(frame);
      }
    }
  }

  /** A page on its way into one of the app's frames. */
  #awaitPage(page: AbortSignal): Job {
    return Object.assign(this.#begin('page', 0, page), { timeout: MAX_READ_WAIT_MS });
  }

  #awaitFrame(frame: Element): void {
    const page = this.#pages.get(frame.ownerDocument);
    if (!page || !frame.isConnected || !frame.matches('iframe[src]:not([loading=lazy])')) return;
    if (!isSameSite((frame as HTMLIFrameElement).src, frame.ownerDocument.URL)) return;
    const job = this.#awaitPage(page);
    onCapture(frame, 'load', () => this.#jobs.delete(job), page);
  }

  #awaitScript(element: Element): void {
    const page = this.#pages.get(element.ownerDocument);
    // One that was put in as markup never loads; one that the parser met holds up the page's load event anyway.
    const parsed = element.localName === 'script' && !(element as HTMLScriptElement).async;
    if (!page || !element.isConnected || parsed) return;
    const job = this.#begin('script', 0, page);
    onCapture(element, ['load', 'error'], () => this.#jobs.delete(job), page);
  }
}

export interface SettleOptions {
  maxTimer: number;
  requests?: boolean;
  /** A hidden page gets no frames. */
  frames?: boolean;
}
