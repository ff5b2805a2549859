import { composedClosest, deepElements, OWN_TAG } from '../dom/composed.js';
import { shownText } from '../dom/shown-text.js';

const VALUES = 'select, textarea, [contenteditable], [role=combobox], [role=textbox]';
const MAX_ELEMENTS = 5000;
const MAX_LINE_LENGTH = 80;

const hasOwnText = (element: Element): boolean =>
  [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && /\S/.test(node.nodeValue ?? ''));

/** The short texts that a page shows outside its fields. Each is a part of its `pageText`. */
export function shownLines({ document }: Window): string[] {
  const elements = document.body ? [...deepElements(document.body)].slice(0, MAX_ELEMENTS) : [];
  const lines = elements
    .filter((element) => element.childElementCount < 5 && hasOwnText(element) && !element.querySelector(VALUES))
    .filter((element) => !composedClosest(element, `${VALUES}, ${OWN_TAG}`))
    .map(shownText);
  return [...new Set(lines)].filter((line) => line && line.length <= MAX_LINE_LENGTH);
}
