import { composedContains, composedParent, lineage, styleOf, windowOf } from '../dom/composed.js';
import { controlAround, hasHand, isControl, isDecoration, sketch } from '../dom/controls.js';
import { controlOf, isEnabled, isInput, isToggleInput, keyCatcherIn } from '../dom/fields.js';
import { framesAround, outOfFrame, type Point } from '../dom/frames.js';
import { elementAt } from '../dom/hit-test.js';
import { boxOf, isVisible } from '../dom/visibility.js';
import type { Position } from '../model/target.js';
import { isListenedTo } from './listeners.js';

export interface AimOptions {
  position?: Position | undefined;
  purpose?: 'press' | 'hover' | 'drop';
}

export type Aim =
  /** `box` changes when the element moves. `scrolled`: it was only now brought into view. `heard`: the app may be listening. */
  | { state: 'ready'; point: Point; box: string; opacity: number; scrolled: boolean; heard: boolean }
  | { state: 'detached' | 'hidden' | 'disabled' | 'moving' | 'off-screen' }
  | { state: 'covered'; by: string };

const GEOMETRY =
  /^(transform|translate|scale|rotate|left|top|right|bottom|inset|margin|(max|min)?(width|height)|gridTemplate)/i;
const ENTRIES = ['li', '[role=treeitem]', '[role=menuitem]'];
const FIRST_LINE_PX = 8;
const FRACTIONS = [0.5, 0.25, 0.75, 0.06, 0.94];
const SCROLL_ALIGNMENTS = ['center', 'end', 'start'] as const;

const appTops = new WeakSet<Window>();

/** Above this window lies the runner page, whose layout is not the app's. */
export const markAppTop = (window: Window): void => void appTops.add(window);

export const isAppTop = (window: Window): boolean => appTops.has(window);

function appTopOf(window: Window): Window {
  return appTops.has(window) || !window.frameElement ? window : appTopOf(windowOf(window.frameElement));
}

const area = (element: Element): number => boxOf(element).width * boxOf(element).height;

/** A script that fades an element in does so through inline styles, which no list of animations shows. */
const scriptedOpacity = (element: Element): number =>
  lineage(element).reduce(
    (product, node) => product * parseFloat((node as Partial<HTMLElement>).style?.opacity || '1'),
    1,
  );

/** Running animations that move or resize the element, split by whether they will end. */
export function movement(element: Element): { ending: boolean; endless: boolean } {
  const ends = lineage(element)
    .flatMap((node) => node.getAnimations())
    .filter(({ playState, effect, timeline }) => {
      // One that follows scrolling counts as running for ever.
      if (playState !== 'running' || timeline !== element.ownerDocument.timeline) return false;
      return (effect as KeyframeEffect)
        .getKeyframes()
        .some((frame) => Object.keys(frame).some((name) => GEOMETRY.test(name)));
    })
    .map(({ effect }) => Number(effect?.getComputedTiming().endTime) < Infinity);
  return { ending: ends.includes(true), endless: ends.includes(false) };
}

/** Whether a smaller control lies between the element and `hit`, which is inside it. One that fills it is the same control. */
function holdsOtherControl(element: Element, hit: Element): boolean {
  if (keyCatcherIn(element) === hit) return false;
  const line = lineage(hit);
  for (const inner of line.slice(0, line.indexOf(element)).reverse()) {
    // An open branch of a tree or a menu holds other entries, which one listener above may serve.
    if (ENTRIES.some((entry) => inner.matches(entry) && element.matches(entry))) return true;
    // In a plain container, something with a handler or a hand cursor of its own is a control too.
    const actsLikeOne =
      !isControl(element) && (inner.hasAttribute('onclick') || (hasHand(inner) && !hasHand(composedParent(inner))));
    if (!isControl(inner) && !actsLikeOne) continue;
    const isItsOwn = controlOf(element) === inner || (!!element.shadowRoot?.contains(inner) && !isControl(element));
    if (!isItsOwn && area(inner) < area(element) / 2) return true;
    if (isItsOwn || isControl(inner)) break;
  }
  return false;
}

/** Whether a press on `hit` is a press on `element`, and not on another control inside it or over it. */
export function reaches(hit: Element, element: Element, purpose: AimOptions['purpose'] = 'press'): boolean {
  if (composedContains(element, hit)) return purpose !== 'press' || !holdsOtherControl(element, hit);
  const control = controlAround(hit);
  if (control && controlOf(control) === element) return true;
  if (control && composedContains(control, element))
    return !isControl(element) || (control.role === 'combobox' && isInput(element));
  const field = controlOf(element);
  if (field !== element && isDecoration(element) && (hit === field || hit === field.parentElement)) return true;
  if (isDecoration(element) && element.parentElement && composedContains(element.parentElement, hit))
    return area(element.parentElement) <= area(element) * 4;
  // Styled inputs lie under their own decoration: a drawn tick, a placeholder, the chosen value.
  const widget =
    isInput(element) &&
    lineage(element)
      .slice(1, 4)
      .find((node) => composedContains(node, hit));
  if (!widget) return false;
  // An input that takes no presses leaves them to its own wrapper, or to a second input that keys cannot reach.
  const isStandIn =
    !!control && isInput(control) && control.tabIndex < 0 && control.type === element.type && control.type === 'text';
  const isOwnWrapper =
    widget === hit &&
    styleOf(element).pointerEvents === 'none' &&
    widget.querySelectorAll('input:not([type=hidden])').length === 1;
  return (
    (!control || isStandIn || composedContains(control, widget)) &&
    (isOwnWrapper || boxOf(widget).height <= boxOf(element).height + 16)
  );
}

function* pointsOn(element: Element, position?: Position): Generator<Point> {
  const whole = boxOf(element);
  const unit = position?.pixels ? { width: 1, height: 1 } : whole;
  if (position) yield { x: whole.left + unit.width * position.x, y: whole.top + unit.height * position.y };
  const { innerWidth, innerHeight } = windowOf(element);
  const lines = [...element.getClientRects()].slice(0, 3);
  for (const box of lines.length ? lines : [whole]) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width < 1 || height < 1) continue;
    for (const y of FRACTIONS) for (const x of FRACTIONS) yield { x: left + width * x, y: top + height * y };
    // A long branch's own label is a small part of it.
    if (height > FIRST_LINE_PX * 2) yield { x: left + width / 2, y: top + FIRST_LINE_PX };
  }
}

/** For an element taller than the screen, where scrolling to the element does not bring a given point into view. */
function scrollToPoint(element: Element, position: Position): void {
  for (const scroller of lineage(element).slice(1)) {
    const [point] = pointsOn(element, position);
    const isPage = scroller === element.ownerDocument.scrollingElement;
    const { top, height } = isPage ? { top: 0, height: windowOf(element).innerHeight } : boxOf(scroller);
    const outside = point && (point.y < top || point.y >= top + height);
    if (outside) scroller.scrollBy({ top: point.y - top - height / 2, behavior: 'instant' });
  }
}

/** What lies over the element at this point, in its own page or in those around its frame. Null if nothing does. */
function coverAt(point: Point, element: Element, purpose: AimOptions['purpose']): Element | undefined | null {
  const hit = elementAt(element.ownerDocument, point);
  // Whatever is being dropped on may lie under other layers.
  if (!hit || (purpose !== 'drop' && !reaches(hit, element, purpose))) return hit;
  let outer = point;
  for (const frame of framesAround(element, appTopOf(windowOf(element))).reverse()) {
    outer = outOfFrame(outer, frame);
    const over = elementAt(frame.ownerDocument, outer);
    if (over !== frame) return over;
  }
  return null;
}

/** What to press to operate the element: a styled checkbox is hidden behind its label. */
export function pressable(element: Element): Element {
  if (!isInput(element) || (isVisible(element) && area(element) > 4)) return element;
  const label = [...(element.labels ?? [])].find(isVisible);
  // A switch draws itself around its input, and a person presses that rather than the caption across the form.
  const widget = element.parentElement;
  const isDrawnThere =
    !!widget &&
    [widget, ...widget.children].some((node) => node !== element && hasHand(node)) &&
    isVisible(widget) &&
    !widget.closest('label') &&
    !widget.querySelector('label');
  return isDrawnThere && isToggleInput(element) && widget.querySelectorAll('input').length === 1
    ? widget
    : (label ?? element);
}

/** Finds a point at which a pointer reaches the element, scrolling if there is none. */
export function aim(target: Element, { position, purpose = 'press' }: AimOptions = {}): Aim {
  if (!target.isConnected || !target.ownerDocument.defaultView) return { state: 'detached' };
  const element = pressable(target);
  if (!isVisible(element)) return { state: 'hidden' };
  const { ending, endless } = movement(element);
  if (ending) return { state: 'moving' };
  if (purpose === 'press' && !isEnabled(target)) return { state: 'disabled' };

  let cover: Element | undefined;
  // The recorded point may matter, as on a canvas or a slider, so it gets every chance before any other is tried.
  for (const exact of position ? [true, false] : [false]) {
    for (const block of [undefined, ...SCROLL_ALIGNMENTS]) {
      if (block)
        element.scrollIntoView({ block, inline: block === 'center' ? 'nearest' : 'center', behavior: 'instant' });
      if (block && exact && position) scrollToPoint(element, position);
      for (const point of pointsOn(element, exact ? position : undefined)) {
        const over = coverAt(point, element, purpose);
        const { x, y, width, height } = boxOf(element);
        const box = endless ? '' : [x, y, width, height].map(Math.round).join();
        if (over === null)
          return {
            state: 'ready',
            point,
            box,
            opacity: scriptedOpacity(element),
            scrolled: !!block,
            heard: isListenedTo(target),
          };
        cover ??= over;
        if (exact) break;
      }
    }
  }
  return cover ? { state: 'covered', by: sketch(cover) } : { state: 'off-screen' };
}

/** A point on the nearest visible element around a hidden one: hovering there often reveals it. */
export function aimAround(element: Element): Point | undefined {
  const visible = lineage(element).slice(1, 5).find(isVisible);
  const result = visible && visible.localName !== 'body' ? aim(visible, { purpose: 'hover' }) : undefined;
  return result?.state === 'ready' ? result.point : undefined;
}
