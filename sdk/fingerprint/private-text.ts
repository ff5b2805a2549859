import { composedParent } from '../dom/composed.js';
import { PRIVATE_SELECTOR } from '../dom/private-fields.js';
import { visibleTextOf } from '../dom/text.js';
import { MASK } from '../secrets/redactor.js';
import { hash } from './words.js';

const isMarked = (element: Element): boolean => element.hasAttributes() && element.matches(PRIVATE_SELECTOR);

/** Keeps what a page marks as private out of fingerprints. A hash stands for it, which still tells elements apart. */
export class PrivateText {
  readonly #redact: (text: string) => string;
  readonly #inside = new Map<Element, boolean>();

  constructor(redact: (text: string) => string) {
    this.#redact = redact;
  }

  covers(element: Element | undefined): boolean {
    if (!element) return false;
    let isInside = this.#inside.get(element);
    if (isInside === undefined) {
      isInside = isMarked(element) || this.covers(composedParent(element));
      this.#inside.set(element, isInside);
    }
    return isInside;
  }

  /** In letters, since a number in a text may count as state. */
  mask(text: string): string {
    return text && MASK + hash(this.#redact(text)).replace(/\d/g, (digit) => 'abcdefghij'.charAt(Number(digit)));
  }

  /** The stand-in for the text of an element that is itself marked. */
  readonly conceal = (element: Element): string | undefined =>
    isMarked(element) ? this.mask(visibleTextOf(element)) : undefined;
}
