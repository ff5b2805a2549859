import type { Point } from './frames.js';

/** Start and end of a selection, in characters of an element's text. */
export type Span = [start: number, end: number];

export function selectionIn(element: Element): Selection | null {
  // Chromium hides a selection inside a shadow root from the document.
  const root = element.getRootNode() as Partial<Pick<Document, 'getSelection'>>;
  return root.getSelection?.() ?? element.ownerDocument.getSelection();
}

/** Undefined unless the whole selection lies inside the element. */
export function selectedSpan(element: Element): Span | undefined {
  const selection = selectionIn(element);
  const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  if (!range || !element.contains(range.commonAncestorContainer)) return undefined;
  const before = element.ownerDocument.createRange();
  before.setStart(element, 0);
  before.setEnd(range.startContainer, range.startOffset);
  const start = before.toString().length;
  return [start, start + range.toString().length];
}

/** Between two text nodes, a start belongs to the later one and an end to the earlier. */
function placeOf(element: Element, offset: number, edge: 'start' | 'end'): [Node, number] | undefined {
  const walker = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  let left = offset;
  for (let node = walker.nextNode() as Text | null; node; node = walker.nextNode() as Text | null) {
    if (left < node.length || (left === node.length && edge === 'end')) return [node, left];
    left -= node.length;
  }
  return undefined;
}

/** False if the element's text is too short. */
export function selectSpan(element: Element, [start, end]: Span): boolean {
  const to = placeOf(element, end, 'end');
  const from = start === end ? to : placeOf(element, start, 'start');
  if (from && to) selectionIn(element)?.setBaseAndExtent(...from, ...to);
  return !!(from && to);
}

/** Points just inside the span's first and last character. */
export function spanEnds(element: Element, [start, end]: Span): Point[] | undefined {
  const [from, to] = [placeOf(element, start, 'start'), placeOf(element, end, 'end')];
  if (!from || !to) return undefined;
  const range = element.ownerDocument.createRange();
  range.setStart(...from);
  range.setEnd(...to);
  const lines = [...range.getClientRects()].filter(({ width }) => width > 0);
  const [first, last] = [lines[0], lines.at(-1)];
  if (!first || !last) return undefined;
  return [
    { x: first.left + 1, y: first.top + first.height / 2 },
    { x: last.right - 1, y: last.top + last.height / 2 },
  ];
}
