import { composedContains, deepElements, lineage } from '../../dom/composed.js';
import type { Point } from '../../dom/frames.js';
import { isShown } from '../../dom/visibility.js';
import type { Position } from '../../model/target.js';
import type { ElementTarget } from '../context.js';

const MAX_ELEMENTS = 8000;
const SIBLING_BUDGET_MS = 40;

export function positionIn({ left, top, width, height }: DOMRect, { x, y }: Point): Position {
  const share = (offset: number, length: number): number => Math.round((offset / (length || 1)) * 1000) / 1000;
  return { x: share(x - left, width), y: share(y - top, height) };
}

const contains = (box: DOMRect, { x, y }: Point): boolean =>
  x >= box.left && x < box.right && y >= box.top && y < box.bottom;

const hasIdentity = (element: Element): boolean =>
  !!element.id ||
  element.getAttributeNames().some((name) => /^(data-|aria-label|role|draggable)/.test(name)) ||
  !!element.textContent.trim();

/**
 * The page as it was when a drag began. Lists make room under the pointer while an item is dragged, so the element that
 * lies there at the end is not the one that a replay can aim for at the start.
 */
export class DropZones {
  readonly #source: Element;
  readonly #targetOf: (element: Element) => ElementTarget;
  readonly #boxes: [Element, DOMRect][] = [];
  readonly #targets = new Map<Element, ElementTarget>();
  readonly #scroll: Point;
  #siblings: Element[] | undefined;

  constructor(source: Element, targetOf: (element: Element) => ElementTarget) {
    this.#source = source;
    this.#targetOf = targetOf;
    this.#scroll = this.#scrollNow();
    for (const element of deepElements(source.ownerDocument)) {
      const box = element.getBoundingClientRect();
      if (box.width && box.height && this.#boxes.push([element, box]) >= MAX_ELEMENTS) break;
    }
    this.#boxes.sort(([, a], [, b]) => a.width * a.height - b.width * b.height);
  }

  #scrollNow(): Point {
    const window = this.#source.ownerDocument.defaultView;
    return { x: window?.scrollX ?? 0, y: window?.scrollY ?? 0 };
  }

  /** The other items of the list that the source is in. They are about to trade places, so they are fingerprinted first. */
  #fingerprintSiblings(): Element[] {
    const others = (item: Element): Element[] =>
      [...(item.parentElement?.children ?? [])].filter((other) => other !== item && other.localName === item.localName);
    const item = lineage(this.#source)
      .slice(0, 4)
      .find((node) => node.textContent.trim() && others(node).length);
    const siblings = item && !item.matches('td') ? others(item).filter((other) => other.textContent.trim()) : [];
    const end = performance.now() + SIBLING_BUDGET_MS;
    return siblings.filter(
      (sibling, index) => (index < 8 || performance.now() < end) && this.#targets.set(sibling, this.#targetOf(sibling)),
    );
  }

  /** The smallest element that was at the point and can be recognised again. Each is fingerprinted when first reached. */
  at(pointer: Point): { elementTarget: ElementTarget; position: Position } | undefined {
    const siblings = (this.#siblings ??= this.#fingerprintSiblings());
    const scroll = this.#scrollNow();
    const point = { x: pointer.x + scroll.x - this.#scroll.x, y: pointer.y + scroll.y - this.#scroll.y };
    const there = this.#boxes.filter(
      ([element, box]) =>
        contains(box, point) &&
        !composedContains(this.#source, element) &&
        (this.#targets.has(element) || isShown(element)),
    );
    const smallest = there[0]?.[1];
    const near = there.filter(([, box]) => smallest && box.width * box.height <= smallest.width * smallest.height * 30);
    const sibling = near.find(([candidate]) => siblings.includes(candidate));
    const [element, box] = sibling ?? near.find(([candidate]) => hasIdentity(candidate)) ?? there[0] ?? [];
    if (!element || !box) return undefined;
    const elementTarget = this.#targets.get(element) ?? this.#targetOf(element);
    this.#targets.set(element, elementTarget);
    return { elementTarget, position: positionIn(box, point) };
  }
}
