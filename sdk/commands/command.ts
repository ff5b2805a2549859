import type * as z from 'zod/mini';
import type { Files } from '../model/files.js';
import type { Problem } from '../model/problem.js';
import type { PageEvent } from '../model/run.js';
import type { RunSettings } from '../model/settings.js';
import type { Position, Target } from '../model/target.js';
import type { Capability, ClickOptions, StageLookup, ElementPoint, Stage } from '../stage/stage.js';
import type { FindOptions, ElementHandle } from '../injected/remote.js';

export interface LocateOptions {
  /** False for assertions that must see the element as it was recorded. */
  heal?: boolean;
  ignoreText?: boolean;
  forAbsence?: FindOptions['forAbsence'];
  /** For an attempt that only looks: it may hold for a changed element that goes before the page settles, as a toast does. */
  allowTransient?: boolean;
  firstCall?: FindOptions['firstCall'];
}

export interface PointOptions {
  position?: Position | undefined;
  /** Hovering and dropping need no enabled element. */
  purpose?: 'press' | 'hover' | 'drop';
  /** Wait, for most of the step's time, until something listens for a press. */
  awaitListener?: boolean;
  /** It is a plain click, which a <select> that the element has healed to takes in its own way. */
  isClick?: boolean;
}

export const PLAIN_CLICK: ClickOptions = { button: 'left', count: 1 };

/** The result of one try: done, or the problem to report if time runs out. */
export type Attempt<T> = { done: T } | { notYet: Problem };

/** What the executor gives a command. Every wait here shares the step's deadline. */
export interface CommandContext {
  stage: Stage;
  settings: RunSettings;
  baseUrl: string;
  /** Waits for the target, healing it once the page has settled. */
  locate: (target: Target, options?: LocateOptions) => Promise<ElementHandle>;
  /** Like `locate`, but again and again until `attempt` is done, so a page that renders anew leaves no stale element. */
  withElement: <T>(
    target: Target,
    attempt: (element: ElementHandle) => Promise<Attempt<T>>,
    options?: LocateOptions,
  ) => Promise<T>;
  /** One look, with no waiting and no heal proposed. */
  look: (target: Target, options?: LocateOptions) => Promise<StageLookup>;
  /** The element, or what the app has drawn in its place. Undefined if that or its page is gone. */
  current: (target: Target, element: ElementHandle) => Promise<ElementHandle | undefined>;
  /** Waits until the target is visible, still, enabled and not covered, and has the pointer on it. Then calls `act`, until it returns true. */
  point: (
    target: Target,
    options?: PointOptions,
    act?: (elementPoint: ElementPoint) => Promise<boolean>,
  ) => Promise<ElementPoint>;
  /** For a healed element that cannot show whether the step worked. False if no recorded outcome can show it either. */
  leaveToOutcome: (target: Target) => Promise<boolean | undefined>;
  /** Tries again and again until the deadline. */
  until: <T>(attempt: () => Promise<Attempt<T>>) => Promise<T>;
  /** Waits until the app has nothing more on its way, or until the deadline. */
  untilSettled: () => Promise<void>;
  /** Gives the step this many milliseconds, unless it has a timeout of its own. */
  allow: (timeout: number) => void;
  /** Ends early when the run is stopped. */
  sleep: (milliseconds: number) => Promise<void>;
  /** What the app has done since the run's last input. */
  recentEvents: () => readonly PageEvent[];
  /** If the next step's element is not there, `scrollOn` is called to bring more of the list in, until it returns false. */
  offerSearch: (scrollOn: () => Promise<boolean>) => void;
  /** Whether the app is expected to answer this step by changing the page. */
  expectsChange: boolean;
  /** Scripts get the value as it is; in `${name}` it stands as text. */
  setVariable: (name: string, value: unknown, secret?: boolean) => Promise<void>;
  variable: (name: string) => unknown;
  /** Masks these in all that the run reports from now on. */
  keepTokens: (tokens: readonly string[]) => void;
  /** The ids and numbers that pages showed before the last input. Kept only for a flow that saves a new one. */
  seenCodes: ReadonlySet<string>;
  /** Recorded traffic answers the app. */
  hasNoServer: boolean;
  /** For a step that opens or closes a loop: how often the loop has gone round. */
  round: number;
  /** Whether the step's arguments hold a secret. If so, messages must not quote what the page made of it. */
  secret: boolean;
  /** Tells the user what the step could do only in part. */
  note: (text: string) => void;
  /** Says why the result is of lower fidelity than a real browser's would be. */
  degrade: (reason: string) => void;
  files: Files;
  /** Reports the step as skipped, not passed. */
  skip: (reason: string) => void;
}

/** How the recorder treats a step that it has written. */
export interface RecorderTraits {
  /** Nothing that the app does afterwards is put down to it. By default true for a read. */
  passive?: boolean;
  /** A navigation that follows it is not its effect. */
  neverNavigates?: boolean;
  /** A change of the URL's query that follows it is checked. */
  changesQuery?: boolean;
  /** The hovers that revealed its element are recorded before it. */
  needsHovers?: boolean;
}

/** How a session treats an agent's call. */
export interface AgentTraits {
  /** What is switched on in a target's query unless the call says otherwise. `first` is only for commands that cannot act or pass on a wrong element. */
  query?: readonly ('field' | 'first' | 'partial')[];
  /** While the target's text matches only what is no control, wait for the page to settle. */
  prefersControl?: true;
  /** What its target must take. One that does not is refused without waiting. */
  takes?: 'text' | 'choice' | 'tick' | 'value';
  /** Unset: it needs a page, so the start URL is opened first. */
  page?: 'opens' | 'not-needed';
  /**
   * Unset: a saved flow holds it, unless it is a read without a `kind`.
   * `as-wait` is for a read: if it was given extra time, the flow waits for its target.
   */
  saved?: 'never' | 'as-wait';
  /** The saved step expects what the app did in answer. */
  savesEffect?: true;
  /** In `page-text` and `refs`, a secret that is an everyday word stays, since masking it would give it away. */
  returns?: 'page-text' | 'refs' | 'image';
  /** The fields of its result that are Heal's own, and not the app's data. */
  unmasked?: readonly string[];
  /** It passes without finding its target, so it learns no fingerprint. */
  expectsGone?(args: Record<string, unknown>): boolean;
}

/** All that Heal knows of a command. Other code asks for these traits, and does not match on names. */
export interface CommandDefinition<Schema extends z.ZodMiniObject = z.ZodMiniObject> {
  name: string;
  summary: string;
  /** `read` leaves the app alone, `input` does what a person could, `script` runs code. */
  access: 'read' | 'input' | 'script';
  /** A `wait` is for a condition, a `sleep` for a time. A `variable` sets one. A `navigation` does what the browser's bar does. */
  kind?: 'assertion' | 'wait' | 'sleep' | 'variable' | 'navigation';
  /** The argument that it types, or expects in a field. That may be a secret. */
  valueArgument?: string;
  /** It has a meaning only among other steps, so agents cannot call it. */
  flowOnly?: true;
  recorder?: RecorderTraits;
  agent?: AgentTraits;
  /** It waits for the work that its input starts, and only reads after that. */
  settles?: true;
  /** Without these, the step fails with the reason. */
  needs?: readonly Capability[];
  input: Schema;
  /** The step in a tester's words. Variables are still unexpanded. */
  describe(args: z.output<Schema>): string;
  run(args: z.output<Schema>, context: CommandContext): Promise<unknown>;
}

export const defineCommand = <Schema extends z.ZodMiniObject>(
  definition: CommandDefinition<Schema>,
): CommandDefinition<Schema> => definition;
