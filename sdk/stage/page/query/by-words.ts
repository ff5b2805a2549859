import { controlAround, isControl } from '../../../dom/controls.js';
import { editorOf, isPickedField, isSelect, isTextField } from '../../../dom/fields.js';
import { nameOf } from '../../../dom/name.js';
import { squash, wordingOf } from '../../../dom/text.js';
import { isRendered } from '../../../dom/tree.js';
import { readContext } from '../../../fingerprint/context.js';
import type { Reader } from '../../../fingerprint/reader.js';
import { rowOf } from '../../../fingerprint/row.js';

export const takesValue = (element: Element): boolean =>
  isTextField(element) ||
  isPickedField(element) ||
  isSelect(element) ||
  editorOf(element) === element ||
  element.matches('[role=combobox], [role=textbox], [role=listbox]');

const folded = (text: string): string => squash(text).toLowerCase().normalize();

/** The signs in "-5", "$5", "5%" and "C++" are part of what is said. */
const SIGNED = /^[-−+<>≤≥.\p{Sc}]\s?\d|[\p{L}\p{N}][+#%\p{Sc}]+$/u;

/** Without the colon or star of a label, the arrow of a link or the count in "Cart (3)". */
const bare = (text: string): string =>
  SIGNED.test(text) ? folded(text) : folded(text).replace(/^[^\p{L}\p{N}]+|(\s*\(\d+\))?[^\p{L}\p{N}]*$/gu, '');

/** Scripts that put no spaces between words are not among these. */
const IN_WORD = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]{2}/u;

/** "Ada" is in "Ada Lovelace", but not in "Adam". */
function holdsWords(text: string, words: string): boolean {
  const splitsWord = (at: number): boolean => at > 0 && IN_WORD.test(text.slice(at - 1, at + 1));
  for (let at = text.indexOf(words); words && at >= 0; at = text.indexOf(words, at + 1)) {
    if (!splitsWord(at) && !splitsWord(at + words.length)) return true;
  }
  return false;
}

/** From the closest way of matching to the loosest. */
function comparisons(wanted: string, partial: boolean): ((text: string) => boolean)[] {
  const [exact, lower, plain] = [squash(wanted), folded(wanted), bare(wanted)];
  return [
    (text) => text === exact,
    (text) => folded(text) === lower,
    (text) => !!plain && plain === lower && bare(text) === plain,
    ...(partial ? [(text: string) => holdsWords(folded(text), lower)] : []),
  ];
}

/** Leaves out each element that has another of them inside it. */
export function innermost(elements: readonly Element[]): Element[] {
  const outer = new Set<Element>();
  for (const element of elements) {
    for (let parent = element.parentElement; parent && !outer.has(parent); parent = parent.parentElement)
      outer.add(parent);
  }
  return elements.filter((element) => !outer.has(element));
}

type Wording = (element: Element, reader: Reader) => string[];

const ownWords: Wording = (element, reader) => [nameOf(element, reader.labelsOf), wordingOf(element)];

/** Those of a selector's matches that come closest to saying these words. */
export function saying(elements: Element[], reader: Reader, wanted: string, partial = false): Element[] {
  for (const fits of comparisons(wanted, partial)) {
    const matches = elements.filter((element) =>
      [...ownWords(element, reader), squash(element.textContent)].some(fits),
    );
    if (matches.length) return matches;
  }
  return [];
}

const fieldWords: Wording = (field, reader) => [
  nameOf(field, reader.labelsOf),
  ...['placeholder', 'name', 'id'].map((name) => field.getAttribute(name) ?? ''),
];

/** Old forms put the label in the cell before, with nothing to tie the two. */
const captionWords: Wording = (field, reader) =>
  reader.labelsOf(field).length ? [] : [readContext(field, rowOf(field, reader), reader).caption ?? ''];

/** What a press on this text works: the control around it, or the field that it labels. */
function pressed(element: Element): Element {
  const control = controlAround(element) ?? element;
  const field = control.localName === 'label' && (control as HTMLLabelElement).control;
  return field && isRendered(field) && field.getBoundingClientRect().width > 2 ? field : control;
}

export interface WordsOptions {
  field?: boolean | undefined;
  partial?: boolean | undefined;
  /** Narrows the elements first, so that a closer match in the wrong place does not hide the right one. */
  keep?: (elements: Element[]) => Element[];
  /** For an anchor, a heading is as good as a button. */
  anyKind?: boolean;
}

/** The shown elements that a person would call by these words. Controls win over plain text. */
export function byWords(reader: Reader, wanted: string, options: WordsOptions): Element[] {
  const { field, partial = false, keep = (all) => all, anyKind } = options;
  const shown = reader.elements.filter((element) => (!field || takesValue(element)) && isRendered(element));
  const readings = (field ? [fieldWords, captionWords] : [ownWords]).map((wording) =>
    shown.map((element) => ({ element, words: wording(element, reader) })),
  );
  for (const fits of comparisons(wanted, partial)) {
    for (const reading of readings) {
      const matches = innermost(reading.filter(({ words }) => words.some(fits)).map(({ element }) => element));
      const kept = keep([...new Set(field ? matches : matches.map(pressed))]);
      const controls = anyKind ? [] : kept.filter(isControl);
      if (kept.length) return controls.length ? controls : kept;
    }
  }
  return [];
}
