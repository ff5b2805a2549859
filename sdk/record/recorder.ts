import { eventElement } from '../dom/composed.js';
import { onCapture } from '../dom/patch.js';
import type { Flow } from '../model/flow.js';
import { jsonOf } from '../util/json.js';
import { messageOf } from '../model/problem.js';
import { mapStrings } from '../secrets/redactor.js';
import type { Digest } from '../secrets/secret-digests.js';
import type { Step } from '../model/step.js';
import { maskUrls } from '../secrets/url-masking.js';
import { protectOwnDatabase } from '../frame-stage/app-data/databases.js';
import { PageCapture, type CaptureOptions } from '../observe/capture/page-capture.js';
import { networkProbes } from '../observe/network-probes.js';
import { Observer } from '../observe/observer.js';
import { interceptNewTabs, type TabRequest } from '../observe/pages/new-tabs.js';
import { watchPages, type PageWatcher } from '../observe/pages/watch-pages.js';
import { DRIVEN } from '../runtime/driven.js';
import { appendCapture } from '../store/captures.js';
import type { RecordedStep } from '../store/database.js';
import { addFlow } from '../store/flows.js';
import { deleteRecording } from '../store/recordings.js';
import { recordDownloads, recordDialogs } from './actions/dialogs-and-downloads.js';
import { Unrecordable } from './actions/unrecordable.js';
import { SelectsAndUploads } from './actions/selects-and-uploads.js';
import { recordErrors } from './actions/errors.js';
import { Hovers } from './actions/hovers.js';
import { Outcomes, type OutcomePart } from './actions/outcomes.js';
import { Navigations, type PageLocation } from './actions/navigations.js';
import { Presses } from './actions/presses.js';
import { Scrolls } from './actions/scrolls.js';
import { Typing } from './actions/typing.js';
import { StepList, type Entry } from './step-list.js';
import { Secrets } from './secrets.js';
import { RecorderContext, type ElementTarget } from './context.js';
import { HeldKeys } from './actions/held-keys.js';
import { Wheels } from './actions/wheels.js';

export interface Message {
  elementTarget: ElementTarget;
  text: string;
}

/** A later message answers no step. */
const MAX_MESSAGE_DELAY_MS = 5000;

/** All that a recording needs to go on, as plain data. */
export interface RecordingState {
  /** The flow without its steps. */
  head: Flow;
  steps: (RecordedStep & Partial<Pick<Entry, 'at' | 'notes' | 'values' | 'gesture'>>)[];
  keepsTraffic?: boolean | undefined;
  paused?: boolean;
  currentTab?: number;
  pageLocation?: PageLocation[];
  secretFields?: [fieldName: string, secret: string][];
  secretDigests?: Digest[];
  /** Those of the first URL. A recorder takes them in, and never gives them out again. */
  secretValues?: Record<string, string>;
}

export interface RecorderOptions {
  /** The app's window: this one, a frame or a window that we opened. */
  window: Window;
  /** False keeps the steps in memory, for adding to an existing flow. */
  stored?: boolean;
  /** Without it, steps get no captures. */
  rrweb?: CaptureOptions['rrweb'];
  /** A promise where it is loaded on demand. */
  outcomes: OutcomePart | Promise<OutcomePart>;
  testIdAttributes?: readonly string[] | undefined;
  /** Told about every page, before the recorder's own parts. */
  watchers?: readonly PageWatcher[];
}

/** Turns what a person does in the app into steps. It fires `change` whenever there is something new to show. */
export class Recorder extends EventTarget {
  readonly context: RecorderContext;
  readonly observer = new Observer();
  /** Something that the person should know now. */
  notice: string | undefined;
  /** A message that the app has just shown, which may be worth a check. */
  offer: Message | undefined;
  /** The last messages, for checking that one has gone. */
  readonly messages: Message[] = [];
  readonly #stop = new AbortController();
  readonly #stepList: StepList;
  readonly #capture: PageCapture | undefined;
  readonly outcomes: Outcomes;
  readonly #typing: Typing;
  readonly #gestures: readonly { flush(): void }[];
  readonly #selectsAndUploads: SelectsAndUploads;
  readonly #navigations: Navigations;
  readonly #watchers: PageWatcher[];
  readonly #stored: boolean;
  readonly #keepsTraffic: boolean;
  #writes: Promise<unknown> = Promise.resolve();

  constructor(
    state: RecordingState,
    { window, stored = true, rrweb, outcomes, testIdAttributes, watchers = [] }: RecorderOptions,
  ) {
    super();
    const { head, steps, pageLocation = [], currentTab = 0 } = state;
    const secrets = new Secrets(head.secrets, state.secretFields, state.secretDigests);
    secrets.redactor.setAll(state.secretValues ?? {});
    const onNote = (text: string): void => this.notify(text);
    const onStorageFailure = (why: string): void =>
      this.notify(`Steps cannot be saved as they happen (${why}). Finish soon, and download the flow.`);
    const onEvents: CaptureOptions['onEvents'] = (events) => {
      const write = appendCapture(head.id, events).catch((error) =>
        onNote(`The captures cannot be saved: ${messageOf(error)}`),
      );
      this.#writes = Promise.all([this.#writes, write]);
    };
    this.#stored = stored;
    this.#keepsTraffic = !!state.keepsTraffic;
    this.#stepList = new StepList({ head, steps, stored, onChange: () => this.#changed(), onStorageFailure });
    this.#capture = rrweb
      ? new PageCapture({
          rrweb,
          redactor: secrets.redactor,
          fields: secrets.fields,
          onEvents,
          onNote,
          learnsSecrets: true,
        })
      : undefined;
    const tabs = Array.from({ length: Math.max(1, pageLocation.length) }, (_, tab) => (tab ? undefined : window));
    const context = (this.context = new RecorderContext({
      stepList: this.#stepList,
      secrets,
      capture: this.#capture,
      testIdAttributes,
      tabs,
      currentTab,
    }));
    if (state.paused) context.suspendedBy.add('paused');
    this.#capture?.setPaused(this.paused);

    this.#navigations = new Navigations(context, pageLocation);
    const heldKeys = new HeldKeys(context);
    this.#typing = new Typing(context, heldKeys);
    const [wheels, presses] = (this.#gestures = [new Wheels(context), new Presses(context)] as const);
    this.#selectsAndUploads = new SelectsAndUploads(context);
    this.outcomes = new Outcomes(context, this.observer, outcomes, {
      onMessage: ({ element, text }) => {
        if (!context.suspendedBy.size && context.sinceLastInput <= MAX_MESSAGE_DELAY_MS)
          this.#offer({ elementTarget: context.targetOf(element), text });
      },
      notify: onNote,
      keepsTraffic: this.#keepsTraffic,
    });
    this.observer.currentStep = () => context.lastAction?.step.id;
    this.#watchers = [
      ...watchers,
      {
        globals: (page) => page !== globalThis.window && Reflect.set(page, DRIVEN, true),
        document: (page, signal) => {
          secrets.relearnFrom(page.document.URL);
          this.#rememberPasswordFields(page, signal);
          onCapture(page, 'input', (event) => this.paused && secrets.learnUnrecorded(eventElement(event)), signal);
        },
        mutations: (records) => {
          secrets.fields.noticeMutations(records);
          context.appearances.note(records);
        },
      },
      this.#navigations,
      ...networkProbes(this.observer).watchers,
      recordErrors(context, this.observer),
      context.resting,
      heldKeys,
      this.#typing,
      wheels,
      new Scrolls(context),
      new Hovers(context),
      presses,
      this.#selectsAndUploads,
      new Unrecordable(context),
      recordDialogs(context),
      recordDownloads(context, this.#selectsAndUploads),
      this.outcomes,
      this.outcomes.messages,
      interceptNewTabs({
        topOf: (page) => tabs[context.tabOf(page)] ?? page,
        open: (request) => this.#openTab(request),
      }),
      protectOwnDatabase,
      this.#capture ?? {},
      {
        document: (page, signal) => context.followInput(page, signal),
        shadowRoot: (root, signal) => context.followNesting(root, signal),
      },
    ];
    watchPages(window, this.#watchers, this.#stop.signal);
    this.#capture?.follow(window);
  }

  /** Aborts when the recording ends, or its page does. */
  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  get steps(): Step[] {
    return this.#stepList.entries.map(({ step }) => step);
  }

  get paused(): boolean {
    return this.context.suspendedBy.has('paused');
  }

  get state(): RecordingState {
    const { head, entries } = this.#stepList;
    const steps = entries.map(({ step, picture, at, notes, values, gesture }) => ({
      step,
      picture,
      at,
      notes,
      values,
      gesture,
    }));
    const pageLocation = Array.from(this.context.tabs, (_, tab) => this.#navigations.pageLocation[tab] ?? {});
    const { currentTab, secrets } = this.context;
    const secretFields = [...secrets.byFieldName];
    return {
      head,
      steps,
      keepsTraffic: this.#keepsTraffic,
      paused: this.paused,
      currentTab,
      pageLocation: mapStrings(pageLocation, (text) => maskUrls(secrets.redactor.pageText(text))),
      secretFields,
      secretDigests: secrets.redactor.digests,
    };
  }

  /** False while nothing has been recorded. */
  get canUndo(): boolean {
    return this.#stepList.lastGesture.length > 0;
  }

  /** Takes back the last gesture. If that has led to another page, the next step there comes with one that opens it. */
  undo(): void {
    const { context } = this;
    const gesture = this.#stepList.lastGesture;
    if (!gesture.length) return;
    for (const entry of gesture.toReversed()) this.#stepList.remove(entry);
    const start = gesture.findLast(({ step }) => step.command === 'switchTab') ?? this.#stepList.last;
    this.#navigations.stayAt(start?.gesture?.url);
    // A replay would not open them, and so would count later tabs differently.
    const tabCount = gesture[0]?.gesture?.tabs ?? context.tabs.length;
    for (const opened of context.tabs.splice(tabCount)) opened?.close();
    this.#navigations.pageLocation.splice(tabCount);
    const tab = this.steps.findLast(({ command }) => command === 'switchTab')?.args.tab;
    context.currentTab = typeof tab === 'number' ? tab : 0;
  }

  /** If the page has changed in the meantime, going on adds a step that opens the new one. So does a check in the pause. */
  setPaused(paused: boolean): void {
    const { context } = this;
    this.#typing.pause();
    if (paused) this.outcomes.flush();
    context.seal('page');
    context.suspendedBy[paused ? 'add' : 'delete']('paused');
    this.#capture?.setPaused(paused);
    if (!paused) this.#navigations.catchUp();
    this.#changed();
  }

  dismiss(): void {
    this.notice = this.offer = undefined;
    this.#changed();
  }

  #changed(): void {
    this.dispatchEvent(new Event('change'));
  }

  notify(notice: string): void {
    this.notice = notice;
    this.#changed();
  }

  #offer(message: Message): void {
    const known = this.messages.at(-1);
    if (
      this.signal.aborted ||
      (known?.elementTarget.element === message.elementTarget.element && known.text === message.text)
    )
      return;
    this.messages.splice(0, this.messages.push(message) - 5);
    this.offer = message;
    const cause = this.context.lastAction;
    // Once the person has moved on, a check would land after the wrong step.
    const stop = new AbortController();
    const expire = (): void => {
      if (this.context.lastAction === cause) return;
      stop.abort();
      if (this.offer === message) this.offer = undefined;
    };
    this.addEventListener('change', expire, { signal: stop.signal });
    this.#changed();
  }

  /** Before a "show password" switch can change their type. */
  #rememberPasswordFields(page: Window, signal: AbortSignal): void {
    const remember = (): void => {
      for (const field of page.document.querySelectorAll('input[type=password]'))
        this.context.secrets.fields.kindOf(field);
    };
    page.addEventListener('pointerdown', remember, { capture: true, signal });
    remember();
  }

  #openTab({ url, openWindow }: TabRequest): Window | null {
    const { tabs } = this.context;
    const opened = openWindow();
    if (opened && tabs.includes(opened)) return opened;
    // A replay counts every tab that the app opens, also one that we cannot follow.
    tabs.push(opened ?? undefined);
    if (url.protocol !== 'about:' && url.origin !== location.origin) this.#navigations.leftOrigin(url.origin);
    if (opened) watchPages(opened, this.#watchers, this.#stop.signal);
    return opened;
  }

  /** Undoes every patch and listener. The recording can go on from `state` in another page. */
  detach(): void {
    for (const part of [...this.#gestures, this.#navigations]) part.flush();
    this.#typing.pause();
    this.#capture?.follow(undefined);
    this.#stop.abort();
  }

  /** Ends the recording and stores its flow. If storing fails, the flow is still returned, and `notice` says why. */
  async finish(name?: string): Promise<Flow> {
    // The last click's effects are noted in the task after it.
    await new Promise((next) => setTimeout(next));
    await Promise.all([this.#selectsAndUploads.reading, this.outcomes.idle()]);
    if (!this.signal.aborted) this.outcomes.flush();
    this.detach();
    const { head } = this.#stepList;
    // It is often the title of a page.
    head.name = maskUrls(this.context.secrets.redactor.pageText(name || head.name));
    // Through JSON, which drops the arguments that are not set.
    const flow = JSON.parse(jsonOf(this.outcomes.finish(this.#stepList.flow))) as Flow;
    const stored =
      !this.#stored ||
      (await addFlow(flow).then(
        () => true,
        (error) => void this.notify(`The flow could not be stored: ${messageOf(error)}`),
      ));
    await Promise.all([this.#stepList.close(!!stored), this.#writes]);
    return flow;
  }

  async discard(): Promise<void> {
    this.detach();
    await Promise.all([this.#stepList.close(true), this.#writes]);
    if (this.#stored) await deleteRecording(this.#stepList.head.id);
  }
}
