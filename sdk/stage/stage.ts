import type { Point } from '../dom/frames.js';
import type { ElementFacts } from '../model/ai.js';
import type { Fingerprint } from '../model/fingerprint.js';
import type { Viewport } from '../model/flow.js';
import type { Match, Refusal } from '../model/resolution.js';
import type { PageEvent, Picture } from '../model/run.js';
import type { Dialog } from '../model/step.js';
import type { Target } from '../model/target.js';
import type { ElementFunctions } from './page/element-functions.js';
import type { PageFunctions } from './page/page-functions.js';
import type { StageTools } from './tools/stage-tools.js';

export type Capability =
  | 'real-input'
  | 'other-origins'
  | 'http-only-cookies'
  | 'screenshots'
  | 'tabs'
  | 'isolated-tabs'
  | 'browser-logs'
  | 'network-control'
  | 'downloads'
  | 'device-emulation'
  | 'media-emulation';

/** What a stage inside the browser can do. */
export const BROWSER_CAPABILITIES: ReadonlySet<Capability> = new Set(['tabs']);

/** Calls a function of a page-side table by name. The stage supplies its first argument; the rest is plain data. */
export type Remote<Table> = <Name extends keyof Table>(
  name: Name,
  ...args: Table[Name] extends (subject: never, ...rest: infer Rest) => unknown ? Rest : never
) => Promise<Table[Name] extends (...all: never[]) => infer Result ? Awaited<Result> : never>;

export type DialogAnswer = Pick<Dialog, 'accept' | 'text'>;

/** `hold` leaves the dialog open for the stage's owner to answer. A stage that cannot do that dismisses it. */
export type DialogPolicy = DialogAnswer | 'hold';

export interface ElementHandle {
  call: Remote<ElementFunctions>;
  /** The address of its page or frame, on a stage that reaches other origins. */
  readonly url?: string;
}

/** A function's name, and its arguments after the element. */
export type ElementCall = {
  [Name in keyof ElementFunctions]: ElementFunctions[Name] extends (element: never, ...rest: infer Rest) => unknown
    ? [Name, ...Rest]
    : never;
}[keyof ElementFunctions];

export interface FindOptions {
  heal: boolean;
  threshold: number;
  /** For assertions on text: the element's own text may differ. */
  ignoreText?: boolean;
  /** For a check that it has gone: an element that was only reworded is still there. */
  forAbsence?: boolean;
  testIdAttributes?: readonly string[];
  /** What will be asked at once of an element that is found unchanged. A stage far from the page may ask it in the same trip. */
  firstCall?: ElementCall;
  /** Tier 6. A refusal then brings its shortlist, unless `pick` is on that list. `others` are known not to be the target. */
  lastResort?: { others: Fingerprint[]; pick?: ElementFacts };
}

export interface Found<Handle> extends Match {
  element: Handle;
  /** For a heal, and for a target without a fingerprint: the element and its frames as they are now. */
  now?: { fingerprint: Fingerprint; frames?: Fingerprint[] };
}

export type Lookup<Handle = ElementHandle> = Found<Handle> | (Refusal & { inForeignFrame?: true });

export type Modifier = 'Alt' | 'Control' | 'ControlOrMeta' | 'Meta' | 'Shift';

export interface ClickOptions {
  button: 'left' | 'middle' | 'right';
  count: number;
  modifiers: readonly Modifier[];
}

/** An element, and a point on it in its own frame's viewport. */
export interface Spot {
  element: ElementHandle;
  point: Point;
}

/** Keys and text go to whatever has the focus, as a person's do. */
export interface StageInput {
  move(to: Spot): Promise<void>;
  /** False, with nothing pressed, if the element is no longer under the point. */
  click(at: Spot, options: ClickOptions): Promise<boolean>;
  /** The two halves of a click with the left button. */
  hold(at: Spot): Promise<boolean>;
  release(at: Spot): Promise<void>;
  /** Presses, moves in small steps and releases. False, with nothing pressed, if the element is no longer under the point. */
  drag(from: Spot, to: Spot): Promise<boolean>;
  /** A key or chord: `Enter`, `Shift+Tab`, `ControlOrMeta+a`. */
  press(chord: string): Promise<void>;
  /** Key by key. */
  type(text: string): Promise<void>;
  /** At once and without keys, as an input method commits text. */
  insert(text: string): Promise<void>;
  /** As if from the clipboard, which stays untouched. */
  paste(text: string): Promise<void>;
}

/** What the app in the current tab is doing. */
export interface Activity {
  url: string;
  /** Where the stage has it at no cost. */
  title?: string;
  /** Page loads and history entries so far, in all tabs. */
  navigations: number;
  /** Whether the app has changed anything, or asked for anything, since the last press of the pointer. */
  reacted: boolean;
  /** A page is on its way or has not finished loading. */
  loading: boolean;
  /** Requests and scripts that have not been answered yet. */
  requests: number;
  /** The steps' requests and short timers that the end of a run waits for. Long polls drop out after some seconds. */
  unfinished: number;
  /** Milliseconds until the next timer that may still change the page. Repeating ones do not count. */
  nextTimerIn?: number;
  /** Milliseconds since elements last came or went. */
  quietFor: number;
  /** Browsers stall the timers and frames of a hidden page. */
  hidden: boolean;
}

/** Tabs are numbered from 0 in the order in which they were opened, and keep their number. */
export interface StageTabs {
  list(): Promise<{ tab: number; url: string; title: string; current: boolean }[]>;
  /** False if there is no such open tab. */
  select(tab: number): Promise<boolean>;
  close(tab: number): Promise<void>;
}

/** Where the app runs. The executor and the commands reach the page only through this. */
export interface Stage {
  readonly name: string;
  readonly capabilities: ReadonlySet<Capability>;
  /** Nobody would see a run pause, so a step that is stalled by a hidden tab fails instead. */
  readonly failsWhenHidden?: boolean;
  readonly input: StageInput;
  readonly tabs: StageTabs;
  readonly tools: StageTools;
  /** Runs page-side code in the current tab. */
  call: Remote<PageFunctions>;
  /** One look for the target, with no waiting. */
  find(target: Target, options: FindOptions): Promise<Lookup>;

  /** These return once the page has been parsed, and throw a `HealError` if it cannot be had. */
  goto(url: string, timeout: number): Promise<void>;
  go(where: 'back' | 'forward' | 'reload', timeout: number): Promise<void>;
  setViewport(viewport: Viewport): Promise<void>;

  activity(): Promise<Activity>;
  /** Waits for the short work that the last input started: frames, brief timers and requests. A second at most. */
  settle(): Promise<void>;
  /** Waits for the app's next animation frame, or a moment where it has none. */
  nextFrame(): Promise<void>;
  /** Keeps its pace in a hidden tab. */
  sleep(milliseconds: number): Promise<void>;

  /** The answers for the next native dialogs, in order. Any other is answered as `others` says, or dismissed. */
  expectDialogs(dialogs: readonly Dialog[], others?: DialogPolicy): Promise<void>;
  /** Keeps this value out of captures and fingerprints from now on. */
  keepSecret(name: string, value: string): Promise<void>;
  /** Keeps a saved session's tokens out of what the stage saves and logs. Only with `http-only-cookies`. */
  keepTokens?(tokens: readonly string[]): void;
  /** `guard` sees each answer to a prompt and each header that a route adds, and throws to hold it back. Only with `other-origins`. */
  guardTexts?(guard: (text: string, url: string) => void): void;
  /** Returns the function that stops listening. */
  listen(listener: (event: PageEvent) => void): () => void;
  /** This moment in the page capture. Undefined where nothing is being captured. */
  picture(of?: ElementHandle): Promise<Picture | undefined>;
  close(): Promise<void>;
}
