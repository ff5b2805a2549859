import { deepElements, styleOf, windowOf } from '../dom/composed.js';
import type { Point } from '../dom/frames.js';
import { boxOf } from '../dom/visibility.js';
import type { Viewport } from '../model/flow.js';
import { HealError } from '../model/problem.js';
import { transferOf, type UploadFile } from '../dom/form-values.js';

type Scrolled = Point & { moved: boolean };

const highlights = new Map<Element, Animation>();

function scrollElementBy(element: Element, left: number, top: number): Scrolled {
  const before = [element.scrollLeft, element.scrollTop];
  element.scrollBy({ left, top, behavior: 'instant' });
  const { scrollLeft: x, scrollTop: y } = element;
  return { x, y, moved: x !== before[0] || y !== before[1] };
}

/** The page itself, or its largest pane where the page has no room to scroll along that axis. */
function mainScroller(document: Document, sideways: boolean): Element {
  const root = document.scrollingElement ?? document.documentElement;
  const overflows = (one: Element): boolean =>
    sideways ? one.scrollWidth > one.clientWidth : one.scrollHeight > one.clientHeight;
  if (overflows(root)) return root;
  const area = (one: Element): number => one.clientWidth * one.clientHeight;
  return (
    [...deepElements(document)]
      .filter((one) => overflows(one) && /auto|scroll/.test(styleOf(one)[sideways ? 'overflowX' : 'overflowY']))
      .sort((a, b) => area(b) - area(a))[0] ?? root
  );
}

export const pageViewFunctions = {
  scrollBy: ({ document }: Window, x: number, y: number): Scrolled =>
    scrollElementBy(mainScroller(document, Math.abs(x) > Math.abs(y)), x, y),

  /** The part of the page that is in view, and the size of all of it. */
  extent({ document, scrollX, scrollY, innerWidth, innerHeight }: Window): { view: Point & Viewport; page: Viewport } {
    const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
    return {
      view: { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight },
      page: { width: Math.max(scrollWidth, innerWidth), height: Math.max(scrollHeight, innerHeight) },
    };
  },

  device: (view: Window): { userAgent: string; viewport: Viewport; deviceScaleFactor: number; hasTouch: boolean } => ({
    userAgent: view.navigator.userAgent,
    viewport: { width: view.innerWidth, height: view.innerHeight },
    deviceScaleFactor: Number(view.devicePixelRatio.toFixed(3)),
    hasTouch: view.navigator.maxTouchPoints > 0,
  }),

  clearHighlights(): void {
    for (const animation of highlights.values()) animation.cancel();
    highlights.clear();
  },
};

export const elementViewFunctions = {
  scrollBy: scrollElementBy,

  /** Brings it into view. Returns its top left and bottom right corners, in its own frame's viewport. */
  corners(element: Element): [Point, Point] {
    element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    const { left, top, right, bottom } = boxOf(element);
    return [
      { x: left, y: top },
      { x: right, y: bottom },
    ];
  },

  /** An animation changes no markup, and no policy forbids it. Null takes the outline away. */
  highlight(element: Element, color: string | null): void {
    if (color !== null && !CSS.supports('color', color))
      throw new HealError({
        code: 'invalid-step',
        what: 'Could not highlight it.',
        why: `"${color}" is not a colour.`,
        next: 'Use one such as red or #0a7.',
      });
    highlights.get(element)?.cancel();
    for (const known of highlights.keys())
      if (known === element || !known.isConnected || !known.ownerDocument.defaultView) highlights.delete(known);
    if (color === null) return;
    const look = { outline: `3px solid ${color}`, outlineOffset: '2px' };
    const animation = element.animate([look, look], { fill: 'both' });
    animation.persist();
    highlights.set(element, animation);
    element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  },

  /** False if the element does not accept it, which it shows by cancelling `dragover`. */
  drop(element: Element, files: readonly UploadFile[], data: Record<string, string>): boolean {
    const dataTransfer = transferOf(element, files);
    for (const [type, text] of Object.entries(data)) dataTransfer.setData(type, text);
    const { x, y, width, height } = boxOf(element);
    const init = { bubbles: true, cancelable: true, composed: true, clientX: x + width / 2, clientY: y + height / 2 };
    const cancels = (type: string): boolean =>
      !element.dispatchEvent(new (windowOf(element).DragEvent)(type, { ...init, dataTransfer }));
    cancels('dragenter');
    const accepted = cancels('dragover');
    cancels(accepted ? 'drop' : 'dragleave');
    return accepted;
  },
};
