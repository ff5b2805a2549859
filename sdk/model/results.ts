// What a run in CI leaves: one JSON value a line. A report is these lines inside a page.
import * as z from 'zod/mini';
import { problemSchema } from './problem.js';
import type { RunEvent } from './run.js';

export const RESULTS_FORMAT = 1;

/** `stopped` was cut off by an interrupt, or never began. */
export const TEST_OUTCOMES = ['passed', 'healed', 'failed', 'quarantined', 'stopped'] as const;

const text = z.optional(z.string());
const count = z.optional(z.int());
const texts = z.optional(z.array(z.string()));

const headerSchema = z.object({
  healResults: z.literal(RESULTS_FORMAT),
  startedAt: z.number(),
  /** Such as `2/4`. */
  shard: text,
});

/** A style sheet's text, or an image or a font as a `data:` URL. Runs share them. */
const assetSchema = z.object({ type: z.literal('asset'), id: z.string(), data: z.string() });

/** `after`, `before` and `diff` are ids of assets. */
const screenshotSchema = z.object({
  stepId: z.string(),
  /** The baseline's file, from the folder of its flow's baselines. */
  baseline: z.string(),
  after: z.string(),
  before: text,
  diff: text,
});

const eventsSchema = z.custom<RunEvent[]>(
  (events) =>
    Array.isArray(events) &&
    (events as (Partial<RunEvent> | null)[]).every(
      (event, index) =>
        typeof event?.at === 'number' && (index > 0 || (event.type === 'run-started' && Array.isArray(event.steps))),
    ) &&
    events.length > 0,
  'is not the events of a run',
);

/** One try of one row. */
const runSchema = z.object({
  type: z.literal('run'),
  id: z.string(),
  file: z.string(),
  row: count,
  retry: count,
  repeat: count,
  /** Where it ran: the environment, the browser. */
  labels: texts,
  /** It is from an earlier time, and kept only to show the flow when it worked. */
  earlier: z.optional(z.boolean()),
  events: eventsSchema,
  /** rrweb events as gzipped JSON in base64. `assets` has what they refer to, by URL or placeholder. */
  capture: text,
  assets: z.optional(z.record(z.string(), z.string())),
  screenshots: z.optional(z.array(screenshotSchema)),
});

/** The verdict on one flow, or on one row of its data. */
const testSchema = z.object({
  type: z.literal('test'),
  file: z.string(),
  name: z.string(),
  suite: text,
  labels: texts,
  outcome: z.enum(TEST_OUTCOMES),
  flaky: z.optional(z.literal(true)),
  /** The run that decides it, and all its tries. */
  runId: text,
  tries: texts,
  /** Why there is no run. */
  problem: z.optional(problemSchema),
  /** What it shares with other failures. */
  cause: text,
  /** For several tries: whether it is flaky or broken, and what differed between them. */
  stability: texts,
  notes: texts,
  files: z.object({ screenshot: text, dom: text, video: text, proposals: text, downloads: texts }),
});

export const resultLineSchema = z.union([
  headerSchema,
  z.discriminatedUnion('type', [assetSchema, runSchema, testSchema]),
]);

export type ResultsHeader = z.infer<typeof headerSchema>;
export type AssetLine = z.infer<typeof assetSchema>;
export type ScreenshotEntry = z.infer<typeof screenshotSchema>;
export type RunLine = z.infer<typeof runSchema>;
export type TestLine = z.infer<typeof testSchema>;
export type ResultLine = z.infer<typeof resultLineSchema>;
