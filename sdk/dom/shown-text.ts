import { deepElements, isElement, OWN_TAG, styleOf } from './composed.js';
import { isInput } from './fields.js';

function renderedChildren(element: Element): Iterable<Node> {
  const assigned = element.localName === 'slot' ? (element as HTMLSlotElement).assignedNodes() : [];
  return assigned.length ? assigned : (element.shadowRoot ?? element).childNodes;
}

function collect(element: Element, pieces: string[]): string[] {
  const { display, visibility } = styleOf(element);
  const skipped = element.localName === OWN_TAG || element.localName === 'textarea' || element.localName === 'noscript';
  if (skipped || (display !== 'contents' && !element.checkVisibility())) return pieces;
  const gap = /^(inline|contents)$/.test(display) && element.localName !== 'br' ? '' : ' ';
  pieces.push(gap);
  if (isInput(element) && /^(button|submit|reset)$/.test(element.type)) pieces.push(element.value);
  for (const child of renderedChildren(element)) {
    if (isElement(child)) collect(child, pieces);
    else if (child.nodeType === Node.TEXT_NODE && visibility === 'visible') pieces.push(child.nodeValue ?? '');
  }
  pieces.push(gap);
  return pieces;
}

/**
 * The text that an element shows, on one line. Unlike `innerText` it goes through shadow roots, and keeps the letter case
 * of the source, so that a restyle to capitals changes no assertion.
 */
export const shownText = (element: Element): string => collect(element, []).join('').replace(/\s+/g, ' ').trim();

/** The text of a page and of its same-origin frames. */
export function pageText(document: Document): string {
  const frames = [...deepElements(document)].flatMap((element) => {
    const inner =
      element.localName === 'iframe' && element.checkVisibility() && (element as HTMLIFrameElement).contentDocument;
    return inner ? pageText(inner) : [];
  });
  return [document.body ? shownText(document.body) : '', ...frames].join(' ').trim();
}
