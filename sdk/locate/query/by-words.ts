import { composedParent, isElement, styleOf } from '../../dom/composed.js';
import { controlAround, hasHand, isControl } from '../../dom/controls.js';
import { editorOf, isPickedField, isSelect, isTextField } from '../../dom/fields.js';
import { nameOf } from '../../dom/name.js';
import { squash, visibleTextOf } from '../../dom/text.js';
import { isRendered } from '../../dom/tree.js';
import { readContext } from '../../fingerprint/context.js';
import type { Reader } from '../../fingerprint/reader.js';
import { rowOf } from '../../fingerprint/row.js';

export const takesValue = (element: Element): boolean =>
  isTextField(element) ||
  isPickedField(element) ||
  isSelect(element) ||
  editorOf(element) === element ||
  element.matches('[role=combobox], [aria-haspopup=listbox], [role=textbox], [role=listbox]');

const folded = (text: string): string => squash(text).toLowerCase().normalize();

/** The signs in "-5", "$5", "5%" and "C++" are part of what is said. */
const SIGNED = /^[-−+<>≤≥.\p{Sc}]\s?\d|[\p{L}\p{N}][+#%\p{Sc}]+$/u;

/** Without the colon or star of a label, the arrow of a link or the count in "Cart (3)". */
const bare = (text: string): string =>
  SIGNED.test(text) ? folded(text) : folded(text).replace(/^[^\p{L}\p{N}]+|(\s*\(\d+\))?[^\p{L}\p{N}]*$/gu, '');

/** Scripts that put no spaces between words are not among these. */
const IN_WORD = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]{2}/u;

const IN_NUMBER = /\d[.,:/-]\d/;

/** "Ada" is in "Ada Lovelace" but not in "Adam", nor "Order 1" in "Order 1.5". */
function holdsWords(text: string, words: string): boolean {
  const splitsWord = (at: number): boolean =>
    at > 0 && (IN_WORD.test(text.slice(at - 1, at + 1)) || IN_NUMBER.test(text.slice(Math.max(0, at - 2), at + 2)));
  for (let at = text.indexOf(words); words && at >= 0; at = text.indexOf(words, at + 1)) {
    if (!splitsWord(at) && !splitsWord(at + words.length)) return true;
  }
  return false;
}

type Comparison = (text: string) => boolean;

/** The ways in which a whole text can match, from the closest to the loosest. */
function wholly(wanted: string): Comparison[] {
  const [exact, lower, plain] = [squash(wanted), folded(wanted), bare(wanted)];
  return [
    (text) => text === exact,
    (text) => folded(text) === lower,
    (text) => !!plain && plain === lower && bare(text) === plain,
  ];
}

function inPart(wanted: string): Comparison {
  const lower = folded(wanted);
  return (text) => holdsWords(folded(text), lower);
}

/** Leaves out each element that has another of them inside it. */
export function innermost(elements: readonly Element[]): Element[] {
  const outer = new Set<Element>();
  for (const element of elements) {
    for (let parent = composedParent(element); parent && !outer.has(parent); parent = composedParent(parent))
      outer.add(parent);
  }
  return elements.filter((element) => !outer.has(element));
}

type ElementText = (element: Element, reader: Reader) => string[];

const isApart = (element: Element): boolean => !isRendered(element) || /absolute|fixed/.test(styleOf(element).position);

/** An item that holds its submenu is called by its own text, while the submenu is closed or floats beside it. */
function textWithoutPopups(element: Element): string[] {
  const hasText = (node: Node): boolean => node.nodeType === 3 && /\S/.test(node.nodeValue ?? '');
  if (!element.firstElementChild || ![...element.childNodes].some(hasText)) return [];
  const popups = new Set([...element.children].filter((child) => child.firstElementChild && isApart(child)));
  return popups.size ? [visibleTextOf(element, (inner) => (popups.has(inner) ? '' : undefined))] : [];
}

const ownWords: ElementText = (element, reader) => [
  nameOf(element, reader.labelsOf),
  visibleTextOf(element),
  ...textWithoutPopups(element),
];

/** Those of a selector's matches that come closest to saying these words. */
export function saying(elements: Element[], reader: Reader, wanted: string, partial = false): Element[] {
  for (const fits of [...wholly(wanted), ...(partial ? [inPart(wanted)] : [])]) {
    const matches = elements.filter((element) =>
      [...ownWords(element, reader), squash(element.textContent)].some(fits),
    );
    if (matches.length) return matches;
  }
  return [];
}

const labelWords: ElementText = (field, reader) => [
  nameOf(field, reader.labelsOf),
  field.getAttribute('placeholder') ?? '',
];

const codeWords: ElementText = (field) => ['name', 'id'].map((name) => field.getAttribute(name) ?? '');

/** Old forms put the label in the cell before, with nothing to tie the two. */
const captionWords: ElementText = (field, reader) =>
  reader.labelsOf(field).length ? [] : [readContext(field, rowOf(field, reader), reader).caption ?? ''];

/** What a press on this text works: the control around it, or the field that it labels. */
function pressed(element: Element): Element {
  const control = controlAround(element) ?? element;
  const field = control.localName === 'label' && (control as HTMLLabelElement).control;
  return field && isRendered(field) && field.getBoundingClientRect().width > 2 ? field : control;
}

/** Apps also make buttons of plain elements. */
const takesPresses = (element: Element): boolean =>
  isControl(element) || hasHand(element) || element.hasAttribute('onclick');

/** Whether more words follow on that side in the same run of text. */
function runsOn(element: Element, side: 'previousSibling' | 'nextSibling'): boolean {
  for (let node = element[side]; node; node = node[side]) {
    if (isElement(node) && (!isRendered(node) || node.ariaHidden === 'true')) continue;
    if (isElement(node) && (node.localName === 'br' || styleOf(node).display !== 'inline')) return false;
    if (node.nodeType !== Node.COMMENT_NODE && /\p{L}/u.test(node.textContent ?? '')) return true;
  }
  return false;
}

/** The "save" in `Don't <b>save</b>` and the "Ada" in `<mark>Ada</mark>m` do not name what a press on them works. */
function isFragment(element: Element): boolean {
  const parent = composedParent(element);
  if (!parent || isControl(element) || element.hasAttribute('onclick') || styleOf(element).display !== 'inline')
    return false;
  const isInPressable = !!controlAround(parent) || hasHand(parent);
  return isInPressable && (runsOn(element, 'previousSibling') || runsOn(element, 'nextSibling'));
}

export interface WordsOptions {
  field?: boolean | undefined;
  partial?: boolean | undefined;
  /** Narrows the elements first, so that a closer match in the wrong place does not hide the right one. */
  keep?: (elements: Element[]) => Element[];
  /** For an anchor, a heading is as good as a button. */
  anyKind?: boolean;
}

/** Reads each element's words once, and gives those that fit a comparison. */
function searchIn(elements: Element[], visibleText: ElementText, reader: Reader): (fits: Comparison) => Element[] {
  const read = elements.map((element) => ({ element, words: visibleText(element, reader) }));
  return (fits) => read.filter(({ words }) => words.some(fits)).map(({ element }) => element);
}

/** What a person sees goes before a field's `name` and `id`. */
function fieldsCalled(reader: Reader, wanted: string, { partial, keep = (all) => all }: WordsOptions): Element[] {
  const fields = reader.elements.filter(takesValue);
  const search = (visibleText: ElementText) => searchIn(fields.filter(isRendered), visibleText, reader);
  const [seen, coded] = [[search(labelWords), search(captionWords)], [search(codeWords)]];
  const first = (comparisons: Comparison[], searches: typeof seen): Element[] | undefined =>
    comparisons.flatMap((fits) => searches.map((one) => keep(innermost(one(fits))))).find(({ length }) => length);
  const found = first(wholly(wanted), seen) ?? first(wholly(wanted), coded);
  if (found || !partial) return found ?? [];
  // "Name" in a closed tab must not turn into the "Company name" of the open one.
  const hidden = searchIn(
    fields.filter((field) => !isRendered(field)),
    labelWords,
    reader,
  );
  if (wholly(wanted).some((fits) => hidden(fits).length)) return [];
  return first([inPart(wanted)], [...seen, ...coded]) ?? [];
}

/** The shown elements that a person would call by these words. Controls win over plain text. */
export function byWords(reader: Reader, wanted: string, options: WordsOptions): Element[] {
  if (options.field) return fieldsCalled(reader, wanted, options);
  const { partial, keep = (all) => all, anyKind } = options;
  const search = searchIn(reader.elements.filter(isRendered), ownWords, reader);
  // The link "Cart (3)" wins over the heading "Cart", but a control that merely holds the words does not.
  const best = (comparisons: Comparison[]): Element[] | undefined => {
    let plain: Element[] | undefined;
    for (const fits of comparisons) {
      const matches = innermost(search(fits).filter((element) => !isFragment(element)));
      const kept = keep([...new Set(matches.map(pressed))]);
      const pressable = anyKind ? kept : kept.filter(takesPresses);
      if (pressable.length) return pressable;
      if (kept.length) plain ??= kept;
    }
    return plain;
  };
  return best(wholly(wanted)) ?? (partial ? best([inPart(wanted)]) : undefined) ?? [];
}
