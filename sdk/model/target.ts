import * as z from 'zod/mini';
import { wholePattern } from '../util/escape-pattern.js';
import { fingerprintSchema } from './fingerprint.js';
import { locatorSchema } from './locator.js';
import { querySchema } from './query.js';

const targetFields = z
  .strictObject({
    /** What a tester would call it: "Email", "'Delete' in the Ada row". */
    name: z.string(),
    /** For an item of a menu or list box: what opens it. */
    menu: z.optional(z.string()),
    /** Recorded text, and the template that stands for it at run time: `{ "Ada": "${customer}" }`. */
    replace: z.optional(z.record(z.string(), z.string())),
    /** How a step from another tool finds it, best first. They may hold variables. Beside a fingerprint, only a check tries them. */
    locators: z.optional(z.array(locatorSchema)),
    frameLocators: z.optional(z.array(locatorSchema)),
    /** How an agent or a script named it. It counts only without a fingerprint. */
    query: z.optional(querySchema),
    /** The frames around the element, outermost first. */
    frames: z.optional(z.array(fingerprintSchema)),
    /** A target with locators gains this on its first passing run. */
    fingerprint: z.optional(fingerprintSchema),
    /** The element under the pointer or with the focus, where that differs. */
    hovered: z.optional(fingerprintSchema),
    /** It goes by its row and column, whatever it holds. */
    anyText: z.optional(z.boolean()),
    /** What the element was before approved heals, newest first. */
    history: z.optional(z.array(fingerprintSchema)),
    /** Heals that a person turned down. */
    rejected: z.optional(z.array(fingerprintSchema)),
  })
  .check(
    z.refine(
      ({ fingerprint, query, locators }) => !!(fingerprint ?? query ?? locators?.length),
      'needs a fingerprint or locators',
    ),
  );

/** An element that a step acts on or checks. */
export interface Target extends z.infer<typeof targetFields> {}

export const targetSchema: z.ZodMiniType<Target, Target> = targetFields;

/** The most characters of an element's text that its name quotes. */
export const MAX_NAME_LENGTH = 40;

/** A target's name with other texts in the place of recorded ones. */
export function nameWith(name: string, replacements: Readonly<Record<string, string>> = {}): string {
  const recorded = Object.keys(replacements)
    .filter(Boolean)
    .sort((a, b) => b.length - a.length);
  if (!recorded.length) return name;
  return name.replace(new RegExp(recorded.map(wholePattern).join('|'), 'g'), (text) => replacements[text] ?? text);
}

export const WHOLE_PAGE: Target = { name: 'the page', locators: ['css=:root'] };

/** A point in an element, as fractions of its width and height, or in pixels from its top left corner. */
export const positionSchema = z.strictObject({ x: z.number(), y: z.number(), pixels: z.optional(z.boolean()) });

export type Position = z.infer<typeof positionSchema>;

export const isTarget = (value: unknown): value is Target =>
  typeof value === 'object' &&
  value !== null &&
  'name' in value &&
  ['fingerprint', 'locators', 'query'].some((key) => key in value);
