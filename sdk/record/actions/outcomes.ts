import { RECORDER_TRAITS } from '../../commands/recorder-traits.static.js';
import type { AppWindow } from '../../dom/composed.js';
import { onCapture } from '../../dom/patch.js';
import type { Message } from '../../dom/messages.js';
import type { Flow } from '../../model/flow.js';
import { MessageProbe } from '../../observe/messages.js';
import type { NetworkEntry, Observation, Observer } from '../../observe/observer.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import type { RecorderContext } from '../context.js';
import type * as part from '../outcomes.lazy.js';
import type { Entry } from '../step-list.js';

export type OutcomePart = typeof part;

/** A request that starts this soon after an input or an answer follows from it. */
const AT_ONCE_MS = 120;
const MAX_QUEUED = 500;
const MAX_OFFERED = 20;

export interface OutcomesOptions {
  onMessage: (message: Message) => void;
  notify: (text: string) => void;
  keepsTraffic: boolean;
}

/** Tells the outcome recorder of each step and request, and keeps them for it while it loads. */
export class Outcomes implements PageWatcher {
  /** Resolves also if it cannot be loaded. Steps then get no outcome. */
  readonly ready: Promise<unknown>;
  readonly messages: MessageProbe;
  readonly #context: RecorderContext;
  #recorder: part.OutcomeRecorder | undefined;
  #repeatable: part.RepeatableRecorder | undefined;
  #queued: [Observation<unknown>, part.Cause | undefined][] | undefined = [];
  readonly #early: Entry[] = [];
  #answeredAt = Date.now();
  #answered: NetworkEntry[] = [];

  constructor(
    context: RecorderContext,
    observer: Observer,
    loading: OutcomePart | Promise<OutcomePart>,
    { onMessage, notify, keepsTraffic }: OutcomesOptions,
  ) {
    this.#context = context;
    this.messages = new MessageProbe((message) => {
      this.#recorder?.message(message);
      this.#repeatable?.look();
      onMessage(message);
    });
    observer.listen((observation) => this.#observe(observation));
    context.stepList.onRemoved = (entry) => this.#recorder?.remove(entry);
    // The page that a navigation step leaves has been read as it went.
    context.prerequisites.unshift((_, command) => {
      const { passive, kind } = RECORDER_TRAITS[command] ?? {};
      if (!passive && kind !== 'navigation') this.flush();
    });
    context.onAdded = (entry) => this.#open(entry);
    const begin = ({ OutcomeRecorder, RepeatableRecorder }: OutcomePart): void => {
      this.#recorder = new OutcomeRecorder(context);
      this.#repeatable = new RepeatableRecorder(context, notify, keepsTraffic);
      for (const { notes = {} } of this.#early.splice(0)) notes.seen = {};
      for (const [observation, cause] of this.#queued ?? []) this.#pass(observation, cause);
      this.#queued = undefined;
    };
    this.ready =
      'then' in loading ? loading.then(begin, () => (this.#queued = undefined)) : Promise.resolve(begin(loading));
  }

  /** What the last action has had answered, for a check by hand. */
  get lastRequests(): NetworkEntry[] {
    return this.#answered.filter(({ stepId }) => stepId === this.#context.lastAction?.step.id);
  }

  document(window: AppWindow, signal: AbortSignal): void {
    const { tabs, currentTab } = this.#context;
    if (window === tabs[currentTab]) onCapture(window, 'beforeunload', () => this.flush(), signal);
  }

  #pass(observation: Observation<unknown>, cause: part.Cause | undefined): void {
    this.#recorder?.observe(observation, cause);
    this.#repeatable?.observe(observation);
  }

  #open(entry: Entry): void {
    this.#repeatable?.open(entry);
    if (RECORDER_TRAITS[entry.step.command]?.passive) return;
    entry.notes = this.#recorder ? { seen: {} } : {};
    if (this.#recorder) this.#recorder.open(entry);
    else this.#early.push(entry);
  }

  #observe(observation: Observation<unknown>): void {
    const { lastAction: entry, sinceLastInput, suspendedBy } = this.#context;
    const now = Date.now();
    const isOwn =
      Math.min(sinceLastInput, now - (entry?.at ?? 0)) <= AT_ONCE_MS &&
      RECORDER_TRAITS[entry?.step.command ?? '']?.kind !== 'navigation';
    const trigger = isOwn ? 'input' : now - this.#answeredAt <= AT_ONCE_MS ? 'answer' : 'later';
    const cause =
      entry && !suspendedBy.has('paused') && entry.gesture?.sealed !== 'all'
        ? ({ entry, trigger } as const)
        : undefined;
    if (observation.type === 'request-finished' && observation.entry.stepId === entry?.step.id) {
      this.#answeredAt = now;
      this.#answered = [...this.lastRequests.slice(-MAX_OFFERED), observation.entry];
    }
    if (this.#recorder) return this.#pass(observation, cause);
    if (!this.#queued || this.#queued.length >= MAX_QUEUED || !('entry' in observation)) return;
    // The app may use a body up meanwhile.
    const body = observation.body?.();
    // Each part reads it, and a stream can be read once.
    const copy = () => (body as Partial<Response> | undefined)?.clone?.() ?? body;
    this.#queued.push([{ ...observation, body: copy }, cause]);
  }

  flush(): void {
    this.messages.look();
    this.#recorder?.close();
    this.#repeatable?.look();
  }

  /** The flow with the values that the app made as variables. */
  finish(flow: Flow): Flow {
    return this.#repeatable?.finish(flow) ?? flow;
  }

  async idle(): Promise<void> {
    await this.ready;
    await Promise.all([this.#recorder?.idle(), this.#repeatable?.idle()]);
  }
}
