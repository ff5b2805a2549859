// The tab shares its origin with the app, so whatever it sends is outside data.
import * as z from 'zod/mini';
import { fingerprintSchema } from '../../../sdk/model/fingerprint.js';
import { flowSchema } from '../../../sdk/model/flow.js';
import { problemSchema } from '../../../sdk/model/problem.js';
import type { PageEvent } from '../../../sdk/model/run.js';
import { dialogSchema } from '../../../sdk/model/step.js';

const [text, number, flag] = [z.string(), z.number(), z.boolean()];

const EVENT_FIELDS: Record<PageEvent['type'], z.core.$ZodShape> = {
  console: { level: z.enum(['log', 'info', 'warn', 'error', 'debug']), text },
  request: { method: text, url: text, status: z.optional(number), failure: z.optional(text), duration: number },
  dialog: { dialog: dialogSchema, expected: flag },
  download: { name: text },
  navigated: { url: text },
  blocked: { problem: problemSchema },
  note: { text },
};

const eventSchema = z.union(
  Object.entries(EVENT_FIELDS).map(([type, fields]) => z.looseObject({ type: z.literal(type), ...fields })),
);

export const fromTabSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('pong'), hidden: flag }),
  z.object({ type: z.literal('event'), event: eventSchema }),
  z.object({
    type: z.literal('answer'),
    id: number,
    value: z.optional(z.unknown()),
    problem: z.optional(problemSchema),
  }),
]);

const found = z.looseObject({
  status: z.enum(['found', 'healed']),
  element: z.custom((handle) => typeof (handle as { call?: unknown } | undefined)?.call === 'function'),
  tier: number,
  confidence: number,
  evidence: z.array(text),
  now: z.optional(z.object({ fingerprint: fingerprintSchema, frames: z.optional(z.array(fingerprintSchema)) })),
});

const refused = z.looseObject({
  status: z.enum(['ambiguous', 'missing']),
  candidates: z.array(z.looseObject({ label: text, confidence: number, whyNot: text })),
  offer: z.optional(
    z.object({ tier: number, confidence: number, evidence: z.array(text), fingerprint: fingerprintSchema }),
  ),
});

/** The results that steer a run or end up in a flow's file, by method. Any other is plain JSON from the page. */
export const RESULT_SCHEMAS = new Map<string, z.ZodMiniType>([
  ['find', z.union([found, refused])],
  ['tools.stopRecorder', z.nullable(flowSchema)],
  ['tabs.list', z.array(z.looseObject({ tab: number, url: text, title: text, current: flag }))],
  [
    'activity',
    z.looseObject({
      url: text,
      navigations: number,
      reacted: flag,
      loading: flag,
      requests: number,
      hidden: flag,
      started: z.looseObject({ requests: number }),
      messages: z.array(z.looseObject({ text, isError: flag })),
    }),
  ],
]);
