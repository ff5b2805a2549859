import { RECORDER_TRAITS } from '../commands/recorder-traits.static.js';
import type * as z from 'zod/mini';
import type { recordedCommands, RecordedCommandName } from '../commands/recorded-commands.js';
import { eventElement, isOwnEvent, windowOf } from '../dom/composed.js';
import { documentOf } from '../dom/frames.js';
import { onCapture } from '../dom/patch.js';
import { newId } from '../util/id.js';
import type { CapturePoint } from '../model/run.js';
import type { Step } from '../model/step.js';
import type { Target } from '../model/target.js';
import type { PageCapture } from '../observe/capture/page-capture.js';
import { maskUrls } from '../secrets/url-masking.js';
import { AppearanceTimes } from './actions/appearance-times.js';
import type { Entry, GestureNotes, StepList } from './step-list.js';
import type { Secrets } from './secrets.js';
import { targetFor } from './element-target.js';
import { cellOf } from '../dom/controls.js';
import { RestingStates } from './actions/resting-states.js';
import { pauseOf } from '../model/timing.js';
import type { FingerprintOptions } from '../fingerprint/fingerprint.js';

export type ArgsOf<Name extends RecordedCommandName> = z.input<(typeof recordedCommands)[Name]['input']>;

/** An element as it was before the app reacted. */
export interface ElementTarget {
  element: Element;
  target: Target;
  picture?: CapturePoint | undefined;
}

export interface RecorderContextOptions {
  stepList: StepList;
  secrets: Secrets;
  capture: PageCapture | undefined;
  testIdAttributes: readonly string[] | undefined;
  /** By tab number. A tab from before the last page load is no longer known. */
  tabs: (Window | undefined)[];
  currentTab: number;
}

const INPUTS = ['keydown', 'keypress', 'keyup', 'pointerdown', 'pointerup', 'click', 'dblclick', 'drop'] as const;
/** What the browser makes of an input, or a test tool sends in its place. */
const DERIVED_EVENTS = [
  'mousedown',
  'mouseup',
  'focus',
  'blur',
  'focusin',
  'focusout',
  'input',
  'change',
  'submit',
  'reset',
] as const;

/** What the recorder's parts share: the steps so far, and the way to add one. */
export class RecorderContext {
  readonly stepList: StepList;
  readonly secrets: Secrets;
  readonly tabs: (Window | undefined)[];
  currentTab: number;
  /** Why nothing is being recorded just now. */
  readonly suspendedBy = new Set<'paused' | 'picking'>();
  /** Called before a step on this element is added, to add the steps that it depends on. */
  readonly prerequisites: ((element: Element | undefined, command: string) => void)[] = [];
  onAdded: ((entry: Entry) => void) | undefined;
  readonly appearances = new AppearanceTimes();
  readonly resting = new RestingStates(() => this.#fingerprintOptions);
  readonly #options: RecorderContextOptions;
  #eventInTask: Event | undefined;
  /** The event that began the last run of nested events. */
  #outermost: Event | undefined;
  #lastInputAt = 0;
  #addingPrerequisites = false;

  constructor(options: RecorderContextOptions) {
    this.#options = options;
    this.stepList = options.stepList;
    this.secrets = options.secrets;
    this.tabs = options.tabs;
    this.currentTab = options.currentTab;
  }

  /** The real key or pointer event that is being handled, if any. What the app does now is its answer to that. */
  get eventInTask(): Event | undefined {
    return this.#eventInTask;
  }

  /** Whether the app sends this while it handles another event. A test tool's call can overtake `eventInTask`'s timer, but not this. */
  isNested(event: Event): boolean {
    return this.#outermost !== event && !!this.#outermost?.eventPhase;
  }

  get sinceLastInput(): number {
    return Date.now() - this.#lastInputAt;
  }

  /** The last step that gave the app input. */
  get lastAction(): Entry | undefined {
    return this.stepList.entries.findLast(({ step }) => !RECORDER_TRAITS[step.command]?.passive);
  }

  /** Listens to the person's own events in the app, before the app does. */
  listen<Name extends keyof WindowEventMap>(
    target: EventTarget,
    names: Name | readonly Name[],
    listener: (event: WindowEventMap[Name], element: Element) => void,
    signal: AbortSignal,
  ): void {
    const ifByPerson = (event: WindowEventMap[Name]): void => {
      const element = event.isTrusted && !this.suspendedBy.size && !isOwnEvent(event) ? eventElement(event) : undefined;
      if (element) listener(event, element);
    };
    onCapture(target, names, ifByPerson, signal);
  }

  /** The next input can overtake our timer, and what the app does for a move is no answer to the click before it. */
  endInputTask(): void {
    this.#eventInTask = undefined;
  }

  /** Call last for a page, so that the other listeners still see the event before this one. */
  followInput(window: Window, signal: AbortSignal): void {
    const note = (event: Event): void => {
      this.#eventInTask = event;
      this.#lastInputAt = Date.now();
      setTimeout(() => this.#eventInTask === event && (this.#eventInTask = undefined));
    };
    this.listen(window, 'pointermove', () => this.endInputTask(), signal);
    this.listen(window, INPUTS, note, signal);
    this.followNesting(window, signal);
  }

  /** Some events do not leave a shadow root. */
  followNesting(root: EventTarget, signal: AbortSignal): void {
    onCapture(
      root,
      [...INPUTS, ...DERIVED_EVENTS],
      (event) => this.isNested(event) || (this.#outermost = event),
      signal,
    );
  }

  tabOf(window: Window): number {
    const tab = this.tabs.indexOf(window);
    return tab >= 0 || window === window.parent || !documentOf(window.parent) ? tab : this.tabOf(window.parent);
  }

  /** Adds a step to go to the window's tab, unless that is the current one. */
  enterTabOf(window: Window): void {
    const tab = this.tabOf(window);
    if (tab < 0 || tab === this.currentTab) return;
    this.currentTab = tab;
    this.#options.capture?.follow(this.tabs[tab]);
    this.#append({ command: 'switchTab', args: { tab } }, undefined, 'before');
  }

  get #fingerprintOptions(): FingerprintOptions {
    return { testIdAttributes: this.#options.testIdAttributes, redact: this.secrets.redactor.pageText };
  }

  targetOf(element: Element): ElementTarget {
    const window = windowOf(element);
    const top = this.tabs[this.tabOf(window)] ?? window;
    const target = targetFor(element, top, this.#fingerprintOptions, this.resting.identityOf(element));
    return { element, target, picture: this.#options.capture?.picture(element) };
  }

  add<Name extends RecordedCommandName>(
    command: Name,
    args: ArgsOf<Name>,
    elementTarget?: ElementTarget,
    extra: Partial<Step> = {},
  ): Entry {
    const window = elementTarget?.element.ownerDocument.defaultView;
    if (window) this.enterTabOf(window);
    if (!this.#addingPrerequisites) {
      this.#addingPrerequisites = true;
      try {
        for (const addFor of this.prerequisites) addFor(elementTarget?.element, command);
      } finally {
        this.#addingPrerequisites = false;
      }
    }
    const since = this.stepList.last?.at;
    const timing = elementTarget && since ? this.appearances.timingFor(elementTarget.element, since) : {};
    const pause =
      since && (elementTarget || !RECORDER_TRAITS[command]?.passive) ? pauseOf(Date.now() - since) : undefined;
    return this.#append({ ...(pause && { pause }), ...timing, ...extra, command, args }, elementTarget);
  }

  /** Adds a step that goes with the gesture before it. */
  addFollowing<Name extends RecordedCommandName>(command: Name, args: ArgsOf<Name>, extra?: Partial<Step>): void {
    const entry = this.add(command, args, undefined, extra);
    entry.gesture = { ...entry.gesture, part: 'after' };
  }

  maskedUrl(tab: number): string | undefined {
    const url = documentOf(this.tabs[tab])?.URL;
    return url && maskUrls(this.secrets.redactor.pageText(url));
  }

  seal(what: GestureNotes['sealed']): void {
    const { lastAction } = this;
    if (lastAction && lastAction.gesture?.sealed !== 'all')
      lastAction.gesture = { ...lastAction.gesture, sealed: what };
  }

  revise<Name extends RecordedCommandName>(
    entry: Entry,
    command: Name,
    args: ArgsOf<Name>,
    extra: Partial<Step> = {},
  ): void {
    this.stepList.revise(entry, { ...extra, command, args });
  }

  #append(
    step: Omit<Step, 'id'>,
    elementTarget?: ElementTarget,
    part: GestureNotes['part'] = this.#addingPrerequisites ? 'before' : undefined,
  ): Entry {
    const picture = elementTarget?.picture ?? this.#options.capture?.picture();
    const entry = this.stepList.add({
      step: { ...step, id: newId() },
      gesture: { part, url: this.maskedUrl(this.currentTab), tabs: this.tabs.length },
      picture,
      element: elementTarget?.element,
      cell: elementTarget && cellOf(elementTarget.element),
      at: Date.now(),
    });
    this.onAdded?.(entry);
    return entry;
  }
}
