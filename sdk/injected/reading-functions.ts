import { composedClosest, deepElements } from '../dom/composed.js';
import { PRIVATE_SELECTOR } from '../dom/private-fields.js';
import { MASK, Redactor } from '../secrets/redactor.js';
import { maskUrls } from '../secrets/url-masking.js';
import { dumpElement } from './dump-page.js';
import { maskValue, privateAttribute } from '../dom/masking.js';
import { shownText } from '../dom/shown-text.js';
import { fingerprintsOfRef } from '../locate/refs.js';
import { identify, snapshot } from './snapshot/snapshot.js';
import { knownPrivate } from '../dom/known-private.js';

/** Known secrets are taken out of each result afterwards. Here only private fields and regions are. */
const masking = { fields: knownPrivate, redactor: new Redactor() };

const innerTextOf = (element: Element): string => (element as Partial<HTMLElement>).innerText ?? element.textContent;

/** What agents and scripts read of an element. */
export const readingFunctions = {
  snapshot,
  identify,
  fingerprintsOfRef,
  markup: (element: Element): string => dumpElement(element, masking),

  /** With its line breaks, unless some of it is in shadow roots, which `innerText` leaves out. */
  readableText(element: Element): string {
    if (composedClosest(element, PRIVATE_SELECTOR)) return MASK;
    const inside = [element, ...deepElements(element)];
    const read = inside.some(({ shadowRoot }) => shadowRoot) ? shownText : innerTextOf;
    const hidden = inside.filter((one) => one.matches(PRIVATE_SELECTOR)).map((one) => read(one).trim());
    return hidden.filter(Boolean).reduce((text, part) => text.replaceAll(part, MASK), read(element).trim());
  },

  readableAttribute(element: Element, name: string): string | null {
    const value = element.getAttribute(name);
    if (value === null) return null;
    if (composedClosest(element, PRIVATE_SELECTOR) && privateAttribute(name, value) !== value) return MASK;
    return name.toLowerCase() === 'value' ? maskValue(value, element, masking) : maskUrls(value);
  },
};
