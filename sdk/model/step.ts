import * as z from 'zod/mini';
import { problemSchema } from './problem.js';
import { MAX_PAUSE_MS } from './timing.js';
import { outcomeSchema } from './outcome.js';

/** An `alert`, `confirm` or `prompt`, and how it was answered. The browser's "Leave site?" is kept only if the answer was to stay. */
export const dialogSchema = z.strictObject({
  type: z.enum(['alert', 'confirm', 'prompt', 'beforeunload']),
  message: z.string(),
  accept: z.boolean(),
  text: z.optional(z.string()),
});

/** An error that the app had while it was recorded. `*` stands for a part that varies or is private. */
const recordedErrorSchema = z.union([
  z.strictObject({ uncaught: z.string() }),
  /** The path alone, since hosts differ between environments. Only fetch and XMLHttpRequest tell their method. */
  z.strictObject({ request: z.string(), method: z.optional(z.string()) }),
]);

/** A command's name and its arguments. The command's own schema checks the arguments. */
export const stepSchema = z.strictObject({
  id: z.string().check(z.minLength(1)),
  command: z.string(),
  disabled: z.optional(z.boolean()),
  /** It is skipped where its element does not come. */
  optional: z.optional(z.boolean()),
  /** False switches healing off for this step. */
  heal: z.optional(z.boolean()),
  /** A failure fails the run, but the steps after it still run. */
  soft: z.optional(z.boolean()),
  /** In milliseconds; overrides the run's setting. */
  timeout: z.optional(z.number().check(z.positive())),
  /** Milliseconds that the person waited before it. The app may need that long. */
  pause: z.optional(z.number().check(z.positive(), z.lte(MAX_PAUSE_MS))),
  /** A replay waits for all of `pause`, also at the fast pace. */
  keepPause: z.optional(z.boolean()),
  /** Milliseconds that the app took to show the element while recording. No heal is tried before then. */
  lateBy: z.optional(z.number().check(z.positive())),
  /** What the app did in answer while recording. The step fails if the app no longer does it. */
  effect: z.optional(z.enum(['navigates', 'changes-page'])),
  dialogs: z.optional(z.array(dialogSchema)),
  /** The app's errors from this step to the next, while recording. They fail no step of the flow. */
  errors: z.optional(z.array(recordedErrorSchema)),
  /** This step's page ran scripts before the recorder started, which so missed their dialogs, or their errors too. */
  unwatched: z.optional(z.enum(['dialogs', 'all'])),
  /** Why this step may not replay as it was recorded. */
  warning: z.optional(problemSchema),
  args: z.record(z.string(), z.unknown()),
  /** False keeps the outcome, and does not check it. */
  checkOutcome: z.optional(z.boolean()),
  outcome: z.optional(outcomeSchema),
});

export type Dialog = z.infer<typeof dialogSchema>;
export type RecordedError = z.infer<typeof recordedErrorSchema>;
export type Step = z.infer<typeof stepSchema>;

export type DialogAnswer = Pick<Dialog, 'accept' | 'text'>;

/** Its text is the browser's own. */
export const LEAVE_PROMPT = { type: 'beforeunload', message: '' } as const;

/** Without the ids of the components that it runs in. */
export const ownId = (stepId: string): string => stepId.slice(stepId.lastIndexOf('/') + 1);

export const isTyping = ({ command }: Step): boolean => /^(fill|type|append|setValue)$/.test(command);
