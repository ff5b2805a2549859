import { windowOf, type AppWindow } from '../../dom/composed.js';
import type { Point } from '../../dom/frames.js';
import { elementAt } from '../../dom/hit-test.js';
import { onCapture } from '../../dom/patch.js';
import type { Modifiers } from '../../model/keys.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import { NativeDrag } from '../native-drag.js';
import { firePointer } from '../pointer-events.js';

/** What a browser holds back from the app during a native drag. */
const POINTER_EVENTS = (['move', 'over', 'out', 'enter', 'leave', 'up'] as const).flatMap(
  (kind) => [`pointer${kind}`, `mouse${kind}`] as const,
);

const pointOf = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, y: clientY });
const keysOf = ({ ctrlKey, shiftKey, altKey, metaKey }: MouseEvent): Modifiers => ({
  ctrlKey,
  shiftKey,
  altKey,
  metaKey,
});

/** Sends the events that Firefox leaves out when it is driven over WebDriver BiDi. */
export class FirefoxInput implements PageWatcher {
  /** Unset once a double click has followed it. */
  #lastClick: MouseEvent | undefined;
  #expectsDrag = false;
  #drag: NativeDrag | undefined;
  /** The press became a drag, so its release is no click. */
  #dragged = false;

  document(window: AppWindow, signal: AbortSignal): void {
    onCapture(window, ['pointerdown', 'keydown'], () => (this.#dragged = false), signal);
    onCapture(window, 'click', (event) => event.isTrusted && this.#click(event), signal);
    onCapture(window, 'dblclick', () => (this.#lastClick = undefined), signal);
    onCapture(window, 'dragstart', (event) => event.isTrusted && this.#startDrag(event), signal);
    onCapture(window, POINTER_EVENTS, (event) => event.isTrusted && this.#follow(window, event), signal);
  }

  /** Two clicks that come in calls of their own make no double click. */
  finishDoubleClick(): void {
    const click = this.#lastClick;
    const element = click?.view && elementAt(click.view.document, pointOf(click));
    if (element) firePointer(element, 'dblclick', { ...keysOf(click), point: pointOf(click), detail: 2 });
  }

  /** A native drag starts, but then follows only the system's own mouse. So the next one is simulated. */
  expectDrag(): void {
    this.#expectsDrag = true;
  }

  #click(event: MouseEvent): void {
    this.#lastClick = event;
    if (!this.#dragged) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  #startDrag(event: DragEvent): void {
    const [source] = event.composedPath();
    if (!this.#expectsDrag || !(source instanceof windowOf(event.target as Element).Element)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    this.#drag = NativeDrag.start(source, pointOf(event), keysOf(event));
    if (this.#drag) firePointer(source, 'pointercancel', { ...keysOf(event), point: pointOf(event) });
  }

  #follow(window: AppWindow, event: MouseEvent): void {
    if (event.type === 'mouseup') this.#expectsDrag = false;
    const drag = this.#drag;
    if (!drag) return;
    event.stopImmediatePropagation();
    const point = pointOf(event);
    const over = event.type === 'pointermove' && elementAt(window.document, point);
    if (over) drag.moveOver(over, point);
    if (event.type !== 'mouseup') return;
    this.#drag = undefined;
    this.#dragged = true;
    drag.release(point);
  }
}
