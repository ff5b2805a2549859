import { roleOf } from './role.js';
import { squash, visibleTextOf } from './text.js';
import { rootOf } from './tree.js';

export type LabelLookup = (field: Element) => readonly Element[];
type Speaker = (element: Element) => string;

const NAMED_BY_CONTENT =
  /^(button|link|tab|option|menuitem.*|treeitem|checkbox|radio|switch|heading|(grid)?cell|\w+header|tooltip)$/;
const CAPTION_TAGS: Record<string, string | undefined> = {
  fieldset: 'legend',
  table: 'caption',
  figure: 'figcaption',
  svg: 'title',
};

const nativeLabels: LabelLookup = (field) => [...((field as Partial<HTMLInputElement>).labels ?? [])];

function captionIn(element: Element): string {
  const tag = CAPTION_TAGS[element.localName];
  const caption = tag && [...element.children].find((child) => child.localName === tag);
  return caption ? visibleTextOf(caption) : '';
}

function spokenAs(inner: Element): string | undefined {
  if (inner.getAttribute('aria-hidden') === 'true') return '';
  if (inner.localName === 'input') return '';
  const label = inner.getAttribute('aria-label');
  if (label) return label;
  if (inner.localName === 'img') return inner.getAttribute('alt') ?? inner.getAttribute('title') ?? '';
  return inner.localName === 'svg' ? captionIn(inner) : undefined;
}

function fromReferences(element: Element, spoken: Speaker): string {
  const ids = element.getAttribute('aria-labelledby');
  if (!ids) return '';
  const root = rootOf(element) as Partial<Document>;
  const sources = ids.split(/\s+/, 8).flatMap((id) => root.getElementById?.(id) ?? []);
  return sources.map((source) => source.getAttribute('aria-label') ?? spoken(source)).join(' ');
}

function fromMarkup(element: Element, labelsOf: LabelLookup, spoken: Speaker): string {
  const tag = element.localName;
  if (tag === 'input') {
    const { type } = element as HTMLInputElement;
    if (type === 'submit' || type === 'reset' || type === 'button') {
      return element.getAttribute('value') ?? { submit: 'Submit', reset: 'Reset', button: '' }[type];
    }
    if (type === 'image') return element.getAttribute('alt') ?? '';
  }
  if (tag === 'img' || tag === 'area') return element.getAttribute('alt') ?? '';
  const labelable = tag === 'input' || tag === 'select' || tag === 'textarea' || tag === 'button';
  return labelable ? labelsOf(element).map(spoken).join(' ') : captionIn(element);
}

/**
 * The accessible name (https://www.w3.org/TR/accname/), but without fields' values and without asking for styles: a
 * hidden element keeps its name, and a whole page can be named in milliseconds. `element.labels` scans the document,
 * so a caller with many elements passes an index as `labelsOf`. `conceal` may give the text for any element.
 */
export function nameOf(
  element: Element,
  labelsOf: LabelLookup = nativeLabels,
  conceal?: (inner: Element) => string | undefined,
): string {
  const spoken: Speaker = (source) =>
    conceal?.(source) ?? visibleTextOf(source, (inner) => spokenAs(inner) ?? conceal?.(inner));
  const attribute = (name: string): string => squash(element.getAttribute(name) ?? '');
  const byContent = (): boolean => element.localName === 'summary' || NAMED_BY_CONTENT.test(roleOf(element) ?? '');
  return (
    squash(fromReferences(element, spoken)) ||
    attribute('aria-label') ||
    squash(fromMarkup(element, labelsOf, spoken)) ||
    (byContent() ? spoken(element) : '') ||
    attribute('title') ||
    attribute('placeholder')
  );
}
