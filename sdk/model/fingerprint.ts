import * as z from 'zod/mini';

const text = z.optional(z.string());
const flag = z.optional(z.boolean());

/**
 * `testId`, `id` and `css` hold CSS. `role` holds a role and a name in JSON quotes: `button[name="Save"]`.
 * For an element in a shadow root, all but `role` start at that root.
 */
const selectorSchema = z.object({ kind: z.enum(['testId', 'id', 'role', 'css', 'xpath']), value: z.string() });

/** What an element is to a user, whatever its tag. A `region` is too large, or scrolls too much, to go by its text. */
const kindSchema = z.enum(['press', 'toggle', 'text', 'choice', 'file', 'range', 'frame', 'plain', 'region']);

const contextSchema = z.object({
  /** The text that introduces it: a label that is not tied to it, or its column's header. */
  caption: text,
  /** Another field stands between the caption and the element, so the caption is no name for it. */
  captionIsShared: flag,
  /** The heading, legend or dialog that it stands under. */
  section: text,
  /** What its row or card is called. */
  row: text,
  /** The hashed texts that tell its row from the others, and how many layers of text away they were. */
  rowKey: z.optional(z.array(z.string())),
  rowReach: z.optional(z.number()),
  /** Hashed words: of its row, and of the texts on either side. */
  rowWords: text,
  before: text,
  after: text,
  /** Hashed words of its ancestors' ids, classes and roles. */
  ancestors: text,
  /** The tags above it, nearest first. */
  path: text,
});

const looksSchema = z.object({
  /** Left, top, width and height in the page. Absent if it was not shown. */
  box: z.optional(z.array(z.number())),
  /** A hash of the image or glyph that CSS gives it. */
  glyph: text,
  /** Only a fingerprint from before `group` has it. */
  neighbourhood: text,
  /** It is a text field, and had the focus. */
  focused: flag,
});

/** Hashed marks: those that only the look-alike had, and those that only the target had. */
const lookAlikeSchema = z.object({ has: z.string(), lacks: z.string() });

export const sortedByKey = (record: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1)));

const fingerprintFields = z.object({
  /** Best first. */
  selectors: z.array(selectorSchema),
  /** CSS for each shadow host around it, outermost first. */
  hosts: z.optional(z.array(z.string())),
  tag: z.string(),
  kind: z.optional(kindSchema),
  role: text,
  /** The accessible name; for a part of a control, such as a button's icon, that of the control. */
  name: text,
  text,
  /** For an element without a name: that of its wrapper, or of an editor's hidden field. */
  wrapperLabel: text,
  /** It is a code editor that draws its own text. */
  editor: flag,
  /** For a region: the first words in it, hashed. */
  content: text,
  /** It is a part of a control, and `attributes` and `classes` include the control's. */
  part: flag,
  attributes: z.optional(z.record(z.string(), z.string()).check(z.overwrite(sortedByKey))),
  classes: text,
  /** What its icon is called, and a hash of its drawing. */
  icon: text,
  drawing: text,
  /** Words in the markup of its wrappers and its parts. */
  codeWords: text,
  /** It is a text field that takes no text, so a press on it may open a list. */
  opensList: flag,
  /** For a select: a hash of its options. */
  options: text,
  context: z.optional(contextSchema),
  looks: z.optional(looksSchema),
  /** Tools that follow ARIA may not find it alone by `role` and `name`, so exports use another selector. */
  spokenOtherwise: flag,
  /** The controls, icons and texts on either side of it, nearest first, each as a few hashes. */
  group: z.optional(z.object({ before: text, after: text })),
  /** Other elements differed from it only by a number, so its numbers are its identity. */
  numbered: flag,
  /** Texts from variables, which its text must have exactly. Set at run time only. */
  required: z.optional(z.array(z.string())),
  /** How many other elements of its kind had the same text. */
  namesakes: z.optional(z.number()),
  /** Its place among elements with identical markup, whether it was the only one shown, and whether CSS gave each its own glyph. */
  twins: z.optional(
    z.object({
      index: z.number(),
      count: z.number(),
      alone: flag,
      byGlyph: flag,
      /** They are the steps of a scale, such as stars, whose looks change with the value and under the pointer. */
      isScale: flag,
      /** Per twin, a hash of what its row's fields held, where those differed. */
      values: text,
    }),
  ),
  /** In place of `twins` where there are too many to compare: a rough count. */
  crowd: z.optional(z.number()),
  lookAlikes: z.optional(z.array(lookAlikeSchema)),
  /** The hashed text and markup of other elements nearby. */
  others: text,
  /** Hashes stand for tokens and for the attributes of private controls, so a page has to be read in the same way. */
  masked: flag,
  navigation: z.optional(z.object({ page: text, leadsTo: text })),
});

export type Selector = z.infer<typeof selectorSchema>;
export type Kind = z.infer<typeof kindSchema>;
export type Context = z.infer<typeof contextSchema>;
export type Looks = z.infer<typeof looksSchema>;
export type LookAlike = z.infer<typeof lookAlikeSchema>;

/** What is remembered about an element. */
export interface Fingerprint extends z.infer<typeof fingerprintFields> {}

// Without the named type, each declaration that mentions this schema would spell it out.
export const fingerprintSchema: z.ZodMiniType<Fingerprint, Fingerprint> = fingerprintFields;

/** What takes longer to read, and so is left out where many elements are compared. */
export type Extras = Pick<Fingerprint, 'wrapperLabel' | 'codeWords' | 'opensList' | 'options'>;

/** What an element says about itself, wherever it stands. */
export type Identity = Pick<
  Fingerprint,
  'tag' | 'kind' | 'role' | 'name' | 'text' | 'part' | 'attributes' | 'classes' | 'icon' | 'drawing'
> &
  Extras;
