import { composedClosest, composedParent, deepElements, lineage, styleOf } from '../../dom/composed.js';
import { boxOf } from '../../dom/visibility.js';
import type { Direction } from '../../model/query.js';

export type Anchors = readonly (readonly [Direction, Element])[];

/** In pixels. Neighbours may overlap by this much, and distances that differ by less are equal. */
const SLACK = 3;
const NEAR = 50;
const ITEM = 'tr, li, article, [role=row], [role=listitem]';

/** A block's box reaches across the page, however short its text is. */
function textBox(element: Element): DOMRect {
  const range = element.ownerDocument.createRange();
  range.selectNodeContents(element);
  const box = range.getBoundingClientRect();
  return box.width && box.height ? box : boxOf(element);
}

/** The column that some text stands in. */
function columnBox(element: Element): DOMRect {
  const parent = composedParent(element);
  const isNarrow =
    parent &&
    (element.localName === 'legend' ||
      styleOf(element).display.startsWith('inline') ||
      styleOf(parent).display.endsWith('flex'));
  return boxOf(isNarrow ? parent : element);
}

/** What stands below the next title like this one belongs to that. */
function nextTitleTop(anchor: Element, column: DOMRect): number {
  const title = composedClosest(anchor, 'h1, h2, h3, h4, h5, h6, legend') ?? anchor;
  const level = Number(/^h(\d)$/.exec(title.localName)?.[1] ?? 0);
  const classes = [...title.classList].map((name) => `.${CSS.escape(name)}`).join('');
  if (!level && !classes && title === anchor && title.localName !== 'legend') return Infinity;
  const alike = level
    ? Array.from({ length: level }, (_, at) => `h${at + 1}`).join()
    : CSS.escape(title.localName) + classes;
  const { bottom } = boxOf(title);
  const boxes = [...deepElements(title.ownerDocument)].filter((one) => one.matches(alike)).map(boxOf);
  const later = boxes.filter(
    (box) => box.height && box.top >= bottom && box.left < column.right && box.right > column.left,
  );
  return later.reduce((least, { top }) => Math.min(least, top), Infinity);
}

/** Whether two elements of one tag are rows or cards of one list. With no class to say so, a mere wrapper is none. */
function areAlike(item: Element, other: Element): boolean {
  if (item.matches(ITEM) || item.localName.includes('-')) return true;
  return item.classList[0] === other.classList[0] && (!!item.classList[0] || item.childElementCount > 1);
}

/** In the row or card around `element`, what stands where the anchor does in its own. */
function counterpart(anchor: Element, element: Element): Node | undefined {
  const [own, other] = [lineage(anchor), lineage(element)];
  const path = own.filter((one) => !other.includes(one)).reverse();
  const [item, otherItem] = [path.shift(), other.findLast((one) => !own.includes(one))];
  if (!item || !otherItem || item.localName !== otherItem.localName || item.matches('td, th')) return undefined;
  if (!areAlike(item, otherItem)) return undefined;
  if (!path.length) return otherItem.firstChild?.nodeType === 3 ? otherItem.firstChild : undefined;
  return path.reduce<Element | undefined>((parent, step) => {
    const holder = step.parentElement ? parent : parent?.shadowRoot;
    const child = holder?.children[[...(step.parentNode?.children ?? [])].indexOf(step)];
    return child?.localName === step.localName ? child : undefined;
  }, otherItem);
}

/** Where Ada's row has no button, the one beside Grace is not hers, however near it is. */
function belongsToAnother(anchor: Element, direction: Direction, element: Element): boolean {
  const rival = counterpart(anchor, element);
  if (!rival?.textContent?.trim() || rival.contains(element) || element.contains(rival)) return false;
  const comesFirst = !!(rival.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING);
  return direction === 'near' || comesFirst === (direction === 'below' || direction === 'rightOf');
}

/** Undefined for an element on another side, or outside the anchor's row or column. */
function distanceFrom(anchor: Element, direction: Direction): (element: Element) => number | undefined {
  const [text, column, row] = [textBox(anchor), columnBox(anchor), boxOf(anchor)];
  const end = direction === 'below' ? nextTitleTop(anchor, column) : Infinity;
  return (element) => {
    const box = boxOf(element);
    const gaps = {
      above: text.top - box.bottom,
      below: box.top - text.bottom,
      leftOf: text.left - box.right,
      rightOf: box.left - text.right,
    };
    if (direction === 'near') {
      const distance = Math.hypot(Math.max(0, gaps.above, gaps.below), Math.max(0, gaps.leftOf, gaps.rightOf));
      return element !== anchor && distance <= NEAR && !belongsToAnother(anchor, direction, element)
        ? distance
        : undefined;
    }
    const gap = gaps[direction];
    const isInLine =
      direction === 'above' || direction === 'below'
        ? box.left < column.right && box.right > column.left
        : Math.min(box.bottom, row.bottom) - Math.max(box.top, row.top) > SLACK;
    return element !== anchor &&
      box.width &&
      isInLine &&
      gap >= -SLACK &&
      box.top <= end &&
      !belongsToAnother(anchor, direction, element)
      ? gap
      : undefined;
  };
}

/** The nearest that lies on the named side of every anchor. Several, if they are equally near. */
export function byPosition(elements: Element[], anchors: Anchors): Element[] {
  if (!anchors.length) return elements;
  const measures = anchors.map(([direction, anchor]) => distanceFrom(anchor, direction));
  const distances = elements.map((element) =>
    measures.reduce((sum, measure) => sum + (measure(element) ?? Infinity), 0),
  );
  const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
  return elements.filter((_, index) => (distances[index] ?? Infinity) < least + SLACK);
}
