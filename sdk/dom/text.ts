import { isElement } from './composed.js';
import { isForeign, someChild } from './tree.js';

const INLINE = new Set(
  'a abbr b bdi cite code del em font i ins kbd label mark q s slot small span strong sub sup time u'.split(' '),
);
const NODE_LIMIT = 150;
const LENGTH_LIMIT = 400;
const NODE_LENGTH_LIMIT = 4000;

const UNTIDY = /^ | $| {2}|[^\S ]|\u200b/;

export const squash = (text: string): string => (UNTIDY.test(text) ? text.replace(/[\s\u200b]+/g, ' ').trim() : text);

export interface TextMatch {
  /** Unset: a part of the text is enough. */
  exact?: boolean;
  ignoreCase?: boolean;
}

/** The one comparison for checks, locators and selectors. Runs of white space count as one space. */
export function matchesText(text: string, wanted: string, { exact, ignoreCase }: TextMatch = {}): boolean {
  const normalise = (one: string): string => (ignoreCase ? squash(one).toLowerCase() : squash(one));
  return exact ? normalise(text) === normalise(wanted) : normalise(text).includes(normalise(wanted));
}

export const lettersAndDigits = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();

/** Whether its content is what somebody typed or chose. */
export function holdsValue(element: Element): boolean {
  const tag = element.localName;
  if (tag === 'textarea' || tag === 'select') return true;
  return (element.getAttribute('contenteditable') ?? 'false') !== 'false';
}

/**
 * The start of the text in an element, without fields' values. It goes by the markup and not by styles, so that it is
 * cheap, and the same while the element is hidden or hovered. `substitute` may give the text for a descendant.
 */
export function visibleTextOf(element: Element, substitute?: (inner: Element) => string | undefined): string {
  const { firstChild } = element;
  if (firstChild?.nodeType === 3 && !firstChild.nextSibling && !element.shadowRoot && element.localName !== 'slot') {
    return holdsValue(element) ? '' : squash((firstChild as Text).data.slice(0, NODE_LENGTH_LIMIT));
  }

  let text = '';
  let budget = NODE_LIMIT;
  const visit = (node: Node): boolean => {
    if (node.nodeType === 3) text += (node as Text).data.slice(0, NODE_LENGTH_LIMIT).replace(/\s+/g, ' ');
    else if (isElement(node) && !isForeign(node) && !holdsValue(node) && !node.hasAttribute('hidden')) {
      const instead = substitute?.(node);
      const gap = INLINE.has(node.localName) && !instead ? '' : ' ';
      text += gap;
      if (instead !== undefined) text += instead;
      else if (--budget > 0 && node.localName !== 'svg') someChild(node, visit);
      text += gap;
    }
    return budget <= 0 || text.length > LENGTH_LIMIT;
  };
  if (!holdsValue(element)) someChild(element, visit);
  return squash(text);
}
