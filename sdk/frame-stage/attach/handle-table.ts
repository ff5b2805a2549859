import { HealError } from '../../model/problem.js';
import { elementOf, isHandle } from '../../injected/element-handle.js';
import type { ElementHandle } from '../../injected/remote.js';

const MAX_HANDLES = 5000;

/** The elements that Node knows by number. Node never says that it is done with one, so the least recently used go. */
export class HandleTable {
  readonly #handles = new Map<number, ElementHandle>();
  readonly #numbers = new WeakMap<Element, number>();
  #last = 0;

  /** Undefined for anything but a handle. */
  numberOf(value: object): number | undefined {
    if (!isHandle(value)) return undefined;
    const element = elementOf(value);
    const number = this.#numbers.get(element) ?? ++this.#last;
    this.#numbers.set(element, number);
    this.#keep(number, value);
    return number;
  }

  handleFor(number: number): ElementHandle {
    const handle = this.#handles.get(number);
    if (handle) return this.#keep(number, handle);
    throw new HealError({
      code: 'target-missing',
      what: 'The element is no longer known.',
      why: `The attached tab keeps only the ${MAX_HANDLES} elements that were used last.`,
      next: 'Look for it again.',
    });
  }

  #keep(number: number, handle: ElementHandle): ElementHandle {
    this.#handles.delete(number);
    this.#handles.set(number, handle);
    const [oldest] = this.#handles.keys();
    if (this.#handles.size > MAX_HANDLES && oldest) this.#handles.delete(oldest);
    return handle;
  }
}
