import * as z from 'zod/mini';
import { componentSchema } from './component.js';
import { dataSetSchema } from './data-set.js';
import { originSchema } from './origin.js';
import { stepSchema } from './step.js';

export const FLOW_FORMAT = 1;

const side = z.int().check(z.gte(1), z.lte(16_384));
export const viewportSchema = z.strictObject({ width: side, height: side });

/** When and where a flow was recorded. */
const recordedAtSchema = z.strictObject({
  time: z.iso.datetime({ offset: true }),
  timeZone: z.string(),
  locale: z.string(),
});

/** The order of the keys here is their order in a file. */
export const flowSchema = z.strictObject({
  /** For editors. Heal only keeps it. */
  $schema: z.optional(z.string()),
  format: z.literal(FLOW_FORMAT),
  id: z.string().check(z.minLength(1)),
  name: z.string(),
  description: z.optional(z.string()),
  tags: z.optional(z.array(z.string())),
  suite: z.optional(z.string()),
  /** It still runs with its suite, but its failures do not count. */
  quarantined: z.optional(z.boolean()),
  viewport: z.optional(viewportSchema),
  /** The app's storage at the start: as when recorded (where this browser has that copy), empty, or as it is now. */
  start: z.optional(z.enum(['recorded', 'fresh', 'current'])),
  /** A flow file, relative to this one, whose session this flow starts in. */
  needs: z.optional(z.string().check(z.minLength(1))),
  recordedAt: z.optional(recordedAtSchema),
  /** The app's clock starts at `recordedAt`. */
  clock: z.optional(z.literal('recorded')),
  /** False switches healing off for this flow. */
  heal: z.optional(z.boolean()),
  /** False checks no step's outcome. */
  checkOutcomes: z.optional(z.boolean()),
  /** The steps list all errors that the app had while recording, so any other is new. Unset in older and imported flows. */
  errorsRecorded: z.optional(z.boolean()),
  /** Defaults for `${name}` in steps. */
  variables: z.optional(z.record(z.string(), z.string())),
  /** Variables whose values are never stored, in order of first use. */
  secrets: z._default(z.array(z.string()), () => []),
  /** By secret: the origins that it may go to besides the app's, as for single sign-on. */
  secretOrigins: z.optional(z.record(z.string(), z.array(originSchema))),
  /** Each is done whenever its element shows, at any point in the run. */
  interruptions: z.optional(z.array(stepSchema)),
  steps: z.array(stepSchema),
  components: z.optional(z.array(componentSchema)),
  data: z.optional(dataSetSchema),
});

export type Viewport = z.infer<typeof viewportSchema>;
export type RecordedAt = z.infer<typeof recordedAtSchema>;
export type Flow = z.infer<typeof flowSchema>;

export const DEFAULT_VIEWPORT: Viewport = { width: 1280, height: 720 };
