import { composedClosest, isElement } from '../dom/composed.js';
import { isControl } from '../dom/controls.js';
import { nameOf, type LabelLookup } from '../dom/name.js';
import { visibleTextOf } from '../dom/text.js';
import { cached, Reader } from '../fingerprint/reader.js';

const ROW = 'tr, li, article, dialog, [role=row], [role=listitem], [role=dialog], [role=alertdialog]';
const SURROUNDINGS_DEPTH = 4;

/** Tells cheaply whether an app has reused an element for something else, as virtual lists do. For one look at a page. */
export class Signatures {
  readonly #visibleTexts = new Map<Element, string>();
  readonly #texts = new Map<Element, Node[]>();
  readonly #readers = new Map<Document, Reader>();

  readonly labelsOf: LabelLookup = (field) =>
    cached(this.#readers, field.ownerDocument, () => new Reader(field.ownerDocument, {})).labelsOf(field);

  #visibleTextOf(element: Element): string {
    return cached(this.#visibleTexts, element, () => visibleTextOf(element));
  }

  /** The first two children that are text and no control. One of them does not hold any given element. */
  #textsIn(parent: Element): Node[] {
    return cached(this.#texts, parent, () => {
      const texts: Node[] = [];
      for (let child = parent.firstChild; child && texts.length < 2; child = child.nextSibling) {
        const text = isElement(child) ? !isControl(child) && this.#visibleTextOf(child) : child.nodeValue;
        if (text && /\S/.test(text)) texts.push(child);
      }
      return texts;
    });
  }

  /** Its row or dialog, or else the nearest ancestor that says more than it does. */
  #surroundings(element: Element): string {
    const row = composedClosest(element, ROW);
    if (row) return this.#visibleTextOf(row);
    let around = element.parentElement;
    for (let depth = 0; around && depth < SURROUNDINGS_DEPTH; depth++, around = around.parentElement) {
      if (this.#textsIn(around).some((text) => !text.contains(element))) return this.#visibleTextOf(around);
    }
    return '';
  }

  of(element: Element): string {
    return `${nameOf(element, this.labelsOf)}\n${this.#visibleTextOf(element)}\n${this.#surroundings(element)}`;
  }
}
