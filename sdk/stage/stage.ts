import type { Point } from '../dom/frames.js';
import type { ElementHandle, FindOptions, Remote } from '../injected/remote.js';
import type { Lookup } from '../locate/lookup.js';
import type { Activity } from '../model/activity.js';
import type { Viewport } from '../model/flow.js';
import type { PageEvent, CapturePoint } from '../model/run.js';
import type { Dialog, DialogAnswer } from '../model/step.js';
import type { Target } from '../model/target.js';
import type { PageFunctions } from '../injected/page-functions.js';
import type { Observer } from '../observe/observer.js';
import type { StageTools } from './tools/stage-tools.js';
import type { Waypoint } from './drag-path.js';
import type { Problem } from '../model/problem.js';
import type { Interceptor } from './interceptor.js';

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
export const FRAME_CAPABILITIES: ReadonlySet<Capability> = new Set(['tabs']);

/** `hold` leaves the dialog open for the stage's owner to answer. A stage that cannot do that dismisses it. */
export type DialogPolicy = DialogAnswer | 'hold';

export type StageLookup = Lookup<ElementHandle>;

export type Button = 'left' | 'middle' | 'right';

export interface ClickOptions {
  button: Button;
  count: number;
}

export interface DragOptions {
  button: Button;
  /** Milliseconds between the press and the first move. */
  hold?: number | undefined;
  path?: readonly Waypoint[] | undefined;
}

/** An element, and a point on it in its own frame's viewport. */
export interface ElementPoint {
  element: ElementHandle;
  point: Point;
}

/** Keys and text go to whatever has the focus, as a person's do. */
export interface StageInput {
  move(to: ElementPoint): Promise<void>;
  /** False, with nothing pressed, if the element is no longer under the point. */
  click(at: ElementPoint, options: ClickOptions): Promise<boolean>;
  /** The two halves of a click. Without `at`, the button comes up where the pointer is. */
  hold(at: ElementPoint, button?: Button): Promise<boolean>;
  release(at?: ElementPoint): Promise<void>;
  /** Presses, moves in small steps and releases. False, with nothing pressed, if the element is no longer under the point. */
  drag(from: ElementPoint, to: ElementPoint, options: DragOptions): Promise<boolean>;
  /** One turn of the wheel, in pixels, where the pointer is. */
  wheel(delta: Point): Promise<void>;
  /** One key, such as `Enter` or `a`, with those that are held. */
  press(key: string): Promise<void>;
  /** The key stays down for all input until `keyUp`. For one that is down, this repeats it. */
  keyDown(key: string): Promise<void>;
  keyUp(key: string): Promise<void>;
  isKeyDown(key: string): Promise<boolean>;
  /** Key by key. */
  type(text: string): Promise<void>;
  /** At once and without keys, as an input method commits text. */
  insert(text: string): Promise<void>;
  /** As if from the clipboard, which stays untouched. */
  paste(text: string): Promise<void>;
}

/** Tabs are numbered from 0 in the order in which they were opened, and keep their number. */
export interface StageTabs {
  list(): Promise<{ tab: number; url: string; title: string; current: boolean }[]>;
  /** False if there is no such open tab. */
  select(tab: number): Promise<boolean>;
  close(tab: number): Promise<void>;
}

/** Takes the place of a WebSocket's server. It gets the way to send to the app, and returns what hears the app. */
export type SocketServer = (url: string, send: (text: string) => void) => (text: string) => void;

/** Where the app runs. The executor and the commands reach the page only through this. */
export interface Stage {
  readonly name: string;
  readonly capabilities: ReadonlySet<Capability>;
  /** Nobody would see a run pause, so a step that is stalled by a hidden tab fails instead. */
  readonly failsWhenHidden?: boolean;
  readonly input: StageInput;
  readonly tabs: StageTabs;
  readonly tools: StageTools;
  /** The app's traffic and console, unmasked. Unset for a stage in another process. */
  readonly observer: Pick<Observer<unknown>, 'listen' | 'currentStep'> | undefined;
  /** Unset for a stage in another process. */
  readonly interceptor: Interceptor | undefined;
  /** Runs page-side code in the current tab. */
  call: Remote<PageFunctions>;
  /** One look for the target, with no waiting. */
  find(target: Target, options: FindOptions): Promise<StageLookup>;

  /** These return once the page has been parsed, and throw a `HealError` if it cannot be had. */
  goto(url: string, timeout: number): Promise<void>;
  go(where: 'back' | 'forward' | 'reload', timeout: number): Promise<void>;
  setViewport(viewport: Viewport): Promise<void>;
  /** For the pages from now on. Gives the time zone and locale that they have, which it cannot change. Unset for a stage in another process. */
  shiftClock?(offset: number): Promise<{ timeZone: string; locale: string }>;
  /** For the pages from now on. Unset for a stage in another process. */
  mockSockets?(isMocked: (url: string) => boolean, server: SocketServer): Promise<void>;

  activity(): Promise<Activity>;
  /** Asked after a failure: what the app needs, and cannot have on this stage. */
  limitation?(): Promise<Problem | undefined>;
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
  picture(of?: ElementHandle): Promise<CapturePoint | undefined>;
  close(): Promise<void>;
}
