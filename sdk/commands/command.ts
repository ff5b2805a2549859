import type * as z from 'zod/mini';
import type { Files } from '../model/files.js';
import type { Problem } from '../model/problem.js';
import type { PageEvent } from '../model/run.js';
import type { RunSettings } from '../model/settings.js';
import type { Position, Target } from '../model/target.js';
import type { Capability, StageLookup, ElementPoint, Stage } from '../stage/stage.js';
import type { FindOptions } from '../injected/remote.js';
import type { ElementHandle } from '../injected/remote.js';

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
}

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

export interface CommandDefinition<Schema extends z.ZodMiniObject = z.ZodMiniObject> {
  name: string;
  summary: string;
  /** `read` leaves the app alone, `input` does what a person could, `script` runs code. */
  access: 'read' | 'input' | 'script';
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
