import * as z from 'zod/mini';

/** A value in a write, by where it came from. */
const sentValueSchema = z.strictObject({
  /** Its place in the body or the query, such as `customer.email`, or `path` for a part of the URL. */
  field: z.string(),
  /** The step that typed, chose or pressed it. Unset for an amount that the page showed. */
  step: z.optional(z.string()),
  /**
   * Unset: the value itself, in any case, spacing, or format of a number or date. `record` is the id of the step's row,
   * `part` is within a longer text, and `words` has other punctuation.
   */
  as: z.optional(z.enum(['cents', 'part', 'words', 'record'])),
  /** For an amount that the page showed: its hash. */
  hash: z.optional(z.string()),
});

/** A request or a WebSocket message that changes something. */
const writeSchema = z.strictObject({
  /** The method, or `WS`, and the path, with `*` for ids and names. */
  request: z.string().check(z.regex(/^[A-Z-]+ \//, 'must be a method and a path, such as "POST /api/orders"')),
  /** Where one URL serves many: the GraphQL mutation, the RPC method, the form's action or the message's type. */
  operation: z.optional(z.string()),
  times: z.optional(z.int().check(z.gte(2))),
  /** Unset where the recorder saw none. An error in the body of a 200 is a refusal. */
  answer: z.optional(z.enum(['accepted', 'refused'])),
  /** A `late` one may come during a later step. An `optional` one is the app's own business, such as polling. */
  timing: z.optional(z.enum(['late', 'optional'])),
  sends: z.optional(z.array(sentValueSchema)),
  /** By field: hashes of the words, flags and amounts that came from neither a step nor the page. */
  fixed: z.optional(z.record(z.string(), z.string())),
});

/** `step` acted in the row. */
const rowChangeSchema = z.strictObject({ step: z.string(), change: z.enum(['goes', 'changes']) });

const outcomeFields = z.strictObject({
  writes: z.optional(z.array(writeSchema)),
  /** The steps whose typed text then appeared on the page. */
  shows: z.optional(z.array(z.string())),
  rows: z.optional(z.array(rowChangeSchema)),
  /** A message appeared: an error, or only others. */
  message: z.optional(z.enum(['error', 'other'])),
  /** Hashes of texts that appeared, with `=` of numbers in fields, and with `-` of those that went. They can confirm a heal, and fail nothing else. */
  texts: z.optional(z.string()),
});

/** What the app did in answer to a step. It holds shapes and references to steps, and none of the app's data. */
export interface Outcome extends z.infer<typeof outcomeFields> {}

export const outcomeSchema: z.ZodMiniType<Outcome, Outcome> = outcomeFields;

export type SentValue = z.infer<typeof sentValueSchema>;
export type Write = z.infer<typeof writeSchema>;
export type RowChange = z.infer<typeof rowChangeSchema>;

/** By step id. */
export type Outcomes = Record<string, Outcome>;
