import { lineage, windowOf } from '../dom/composed.js';
import type { Point } from '../dom/frames.js';
import { firePointer } from './pointer-events.js';
import type { Modifiers } from '../model/keys.js';

/** The browser's own drag and drop, which takes over from pointer events once a `draggable` element moves. */
export class NativeDrag {
  readonly #source: Element;
  readonly #keys: Modifiers;
  readonly #dataTransfer: DataTransfer;
  #over: Element | undefined;
  #accepted = false;

  /** Undefined if nothing here is draggable, or the app cancels the drag. */
  static start(pressed: Element, point: Point, keys: Modifiers): NativeDrag | undefined {
    const source = lineage(pressed).find((node) => (node as HTMLElement).draggable);
    const drag = source && new NativeDrag(source, keys);
    return drag && drag.#fire(source, 'dragstart', point) ? drag : undefined;
  }

  private constructor(source: Element, keys: Modifiers) {
    this.#keys = keys;
    this.#source = source;
    // On a DataTransfer made by a script, Chromium ignores writes to these two.
    this.#dataTransfer = Object.defineProperties(new (windowOf(source).DataTransfer)(), {
      effectAllowed: { value: 'all', writable: true },
      dropEffect: { value: 'move', writable: true },
    });
  }

  #fire(element: Element, type: string, point: Point, relatedTarget?: Element): boolean {
    return firePointer(element, type, {
      ...this.#keys,
      point,
      buttons: 1,
      relatedTarget,
      dataTransfer: this.#dataTransfer,
    });
  }

  moveOver(element: Element, point: Point): void {
    this.#fire(this.#source, 'drag', point);
    if (element !== this.#over) {
      this.#fire(element, 'dragenter', point, this.#over);
      if (this.#over) this.#fire(this.#over, 'dragleave', point, element);
      this.#over = element;
    }
    this.#accepted = !this.#fire(element, 'dragover', point);
  }

  release(point: Point): void {
    if (this.#over) this.#fire(this.#over, this.#accepted ? 'drop' : 'dragleave', point);
    if (!this.#accepted) this.#dataTransfer.dropEffect = 'none';
    this.#fire(this.#source, 'dragend', point);
  }
}
