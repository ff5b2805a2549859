import * as z from 'zod/mini';

const words = z.optional(z.string().check(z.minLength(1), z.maxLength(2000)));

export const DIRECTIONS = ['above', 'below', 'leftOf', 'rightOf', 'near'] as const;

export type Direction = (typeof DIRECTIONS)[number];

/** A ref inside a frame of another origin starts with that frame's: `e7e15`. */
const REF = /^(e\d+)+$/;

/** How an agent or a script points at an element that has no fingerprint yet. */
export const querySchema = z.strictObject({
  ref: z.optional(z.string().check(z.regex(REF))),
  /** CSS, or one of Playwright's selectors. */
  selector: words,
  /** Its accessible name, label, placeholder or text. */
  text: words,
  /** A selector if it reads as one, else text. */
  match: words,
  role: words,
  above: words,
  below: words,
  leftOf: words,
  rightOf: words,
  near: words,
  /** Which of several, from 0. */
  index: z.optional(z.int().check(z.gte(0))),
  /** Text may be a part of the element's. */
  partial: z.optional(z.boolean()),
  /** Only what takes a value. */
  field: z.optional(z.boolean()),
  /** Of several, take the first that is shown. Otherwise several are an error. */
  first: z.optional(z.boolean()),
});

export type Query = z.infer<typeof querySchema>;

const DIRECTION_WORDS = { above: 'above', below: 'below', leftOf: 'left of', rightOf: 'right of', near: 'near' };

/** Takes a ref as snapshots print it too. */
export function queryFrom(text: string): Query {
  const ref = text.trim().replace(/^\[?(aria-)?ref=|\]$/g, '');
  return REF.test(ref) ? { ref } : { match: text };
}

export function describeQuery(query: Query): string {
  const words = query.text ?? query.match;
  return [
    query.role,
    query.ref ?? query.selector ?? (words ? `'${words}'` : !query.role && 'the control'),
    query.selector && query.text && `that says '${query.text}'`,
    ...DIRECTIONS.map((direction) => query[direction] && `${DIRECTION_WORDS[direction]} '${query[direction]}'`),
    query.index !== undefined && `(index ${query.index})`,
  ]
    .filter(Boolean)
    .join(' ');
}
