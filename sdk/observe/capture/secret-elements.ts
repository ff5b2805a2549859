import { deepElements } from '../../dom/composed.js';
import { fieldValue, isInput } from '../../dom/fields.js';
import { documentOf, isFrame } from '../../dom/frames.js';
import { PRIVATE_SELECTOR } from '../../dom/private-fields.js';
import type { MaskingRules } from '../../dom/masking.js';

/** What a screenshot of the page must not show, through its shadow roots and the frames of its origin. */
export function secretElements(top: Document, { redactor, fields }: MaskingRules): Set<Element> {
  const found = new Set<Element>();
  const tells = (text: string | null | undefined): boolean => !!text && redactor.logText(text) !== text;

  /** The innermost elements whose text holds a secret, which may be spread over several nodes. */
  function searchText(parent: Element | ShadowRoot): boolean {
    if (!tells(parent.textContent)) return false;
    const inChildren = [...parent.children].filter(searchText).length > 0;
    const ownText = [...parent.childNodes].some((node) => tells(node.nodeValue));
    if (ownText || !inChildren) found.add('localName' in parent ? parent : parent.host);
    return true;
  }

  function search(page: Document): void {
    if (page.body) searchText(page.body);
    for (const element of deepElements(page)) {
      const inner = isFrame(element) && documentOf(element.contentWindow);
      if (inner) search(inner);
      if (element.shadowRoot) searchText(element.shadowRoot);
      const isField = isInput(element) || element.localName === 'textarea' || element.hasAttribute('contenteditable');
      const value = isField && fieldValue(element);
      const shows = value && (tells(value) || redactor.startsSecret(value) || fields.kindOf(element));
      if (shows || element.matches(PRIVATE_SELECTOR)) found.add(element);
    }
  }

  search(top);
  return found;
}
