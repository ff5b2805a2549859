import { composedContains, lineage, styleOf, type AppWindow } from '../../dom/composed.js';
import type { Point } from '../../dom/frames.js';
import { elementAt } from '../../dom/hit-test.js';
import { patch } from '../../dom/patch.js';
import { boxOf } from '../../dom/visibility.js';
import { microtasks, nextTask, sleep } from '../../runtime/clock.js';
import { pressable, reaches } from '../../injected/aim.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import type { Button, ClickOptions, DragOptions } from '../../stage/stage.js';
import { dragPath } from '../../stage/drag-path.js';
import { extendSelection, placeCaret } from '../../injected/keyboard/editing.js';
import { focusableAround, moveFocus } from '../../injected/keyboard/focus.js';
import { HoverStyles } from './hover-styles.js';
import { modifierFlags } from '../../model/keys.js';
import { NativeDrag } from '../../injected/native-drag.js';
import { firePointer, POINTER_ID, type PointerState } from '../../injected/pointer-events.js';
import { closeOnPressOutside } from '../../injected/keyboard/top-layer.js';

export interface Place {
  element: Element;
  point: Point;
}

const BUTTONS = {
  left: { button: 0, buttons: 1 },
  middle: { button: 1, buttons: 4 },
  right: { button: 2, buttons: 2 },
};

function scrollAround(element: Element, { x, y }: Point): void {
  for (const node of lineage(element)) {
    if (node !== node.ownerDocument.scrollingElement && !/auto|scroll/.test(styleOf(node).overflow)) continue;
    const { scrollLeft, scrollTop } = node;
    node.scrollBy({ left: x, top: y, behavior: 'instant' });
    if (node.scrollLeft !== scrollLeft || node.scrollTop !== scrollTop) return;
  }
}

/** A simulated mouse. */
export class Pointer implements PageWatcher {
  readonly #hoverStyles = new HoverStyles();
  /** What the pointer is over, and its ancestors as they were when it arrived. */
  #over: Element[] = [];
  #point: Point = { x: 0, y: 0 };
  #buttons = 0;
  #capturedBy: Element | undefined;
  #held: { hit: Element; state: Partial<PointerState>; mouseEvents: boolean } | undefined;
  /** Where the press began that is selecting text. */
  #selectsFrom: Element | undefined;
  readonly #modifiers: () => string[];

  constructor(modifiers: () => string[]) {
    this.#modifiers = modifiers;
  }

  /** The browser refuses to capture a pointer that it does not know to be down. */
  globals(window: AppWindow, signal: AbortSignal): void {
    const shim = (
      name: 'setPointerCapture' | 'releasePointerCapture' | 'hasPointerCapture',
      act: (element: Element) => unknown,
    ): void => {
      const isOurs = (id: number): boolean => id === POINTER_ID && this.#buttons !== 0;
      const methods = window.Element.prototype as unknown as Record<string, (this: Element, id: number) => unknown>;
      patch(
        methods,
        name,
        (original) =>
          function (this: Element, id: number) {
            return isOurs(id) ? act(this) : original.call(this, id);
          },
        signal,
      );
    };
    shim('setPointerCapture', (element) => this.#capture(element));
    shim('releasePointerCapture', (element) => this.#capturedBy === element && this.#capture(undefined));
    shim('hasPointerCapture', (element) => this.#capturedBy === element);
  }

  #capture(element: Element | undefined): void {
    const previous = this.#capturedBy;
    if (previous === element) return;
    this.#capturedBy = element;
    if (previous) this.#fire(previous, 'lostpointercapture');
    if (element) queueMicrotask(() => this.#fire(element, 'gotpointercapture'));
  }

  #fire(element: Element, type: string, state: Partial<PointerState> = {}): boolean {
    const keys = modifierFlags(this.#modifiers());
    return firePointer(element, type, { point: this.#point, buttons: this.#buttons, ...keys, ...state });
  }

  #under(document: Document): Element | undefined {
    return this.#capturedBy?.isConnected ? this.#capturedBy : elementAt(document, this.#point);
  }

  #cross(next: Element): void {
    const before = this.#over.filter((node) => node.isConnected);
    const now = (this.#over = lineage(next));
    const [previous] = before;
    this.#hoverStyles.moveTo(next);
    if (previous === next) return;
    const sameDocument = previous?.ownerDocument === next.ownerDocument;
    for (const kind of ['pointer', 'mouse']) {
      const leaving = { relatedTarget: sameDocument ? next : undefined };
      const entering = { relatedTarget: sameDocument ? previous : undefined };
      if (previous) this.#fire(previous, `${kind}out`, leaving);
      for (const node of before) if (!now.includes(node)) this.#fire(node, `${kind}leave`, leaving);
      this.#fire(next, `${kind}over`, entering);
      for (const node of now.toReversed()) if (!before.includes(node)) this.#fire(node, `${kind}enter`, entering);
    }
  }

  move(document: Document, point: Point): void {
    const movement = { movementX: point.x - this.#point.x, movementY: point.y - this.#point.y };
    this.#point = point;
    const element = this.#under(document);
    if (!element) return;
    this.#cross(element);
    this.#fire(element, 'pointermove', movement);
    if (this.#fire(element, 'mousemove', movement) && this.#selectsFrom) extendSelection(this.#selectsFrom, point);
  }

  wheel(delta: Point): void {
    const [last] = this.#over;
    const element = last && this.#under(last.ownerDocument);
    if (element && this.#fire(element, 'wheel', { deltaX: delta.x, deltaY: delta.y })) scrollAround(element, delta);
  }

  /** The innermost element under the point, if a press there still reaches the target. */
  #hit({ element, point }: Place): Element | undefined {
    const hit = element.isConnected ? elementAt(element.ownerDocument, point) : undefined;
    if (!hit || !reaches(hit, pressable(element))) return undefined;
    if (hit !== this.#over[0] || point.x !== this.#point.x || point.y !== this.#point.y)
      this.move(element.ownerDocument, point);
    return hit;
  }

  /** Cancelling `pointerdown` holds back the mouse events; cancelling either keeps the focus where it is. */
  async #down(hit: Element, state: Partial<PointerState>): Promise<{ mouseEvents: boolean; allowed: boolean }> {
    this.#buttons = state.buttons ?? 1;
    const focusable = focusableAround(hit);
    const mouseEvents = this.#fire(hit, 'pointerdown', state);
    await microtasks();
    const allowed = mouseEvents && hit.isConnected && this.#fire(hit, 'mousedown', state);
    await microtasks();
    if (allowed) {
      const receiver = hit.isConnected ? focusableAround(hit) : focusable;
      moveFocus(receiver?.isConnected ? receiver : hit.ownerDocument, { preventScroll: true });
      const extend = this.#modifiers().includes('Shift');
      if (hit.isConnected && !state.button && placeCaret(hit, this.#point, state.detail ?? 1, extend))
        this.#selectsFrom = hit;
    }
    if (state.button === 2) this.#fire(hit, 'contextmenu', state);
    return { mouseEvents, allowed };
  }

  async #up(element: Element, state: Partial<PointerState>, mouseEvents: boolean): Promise<void> {
    this.#selectsFrom = undefined;
    this.#fire(element, 'pointerup', { ...state, buttons: 0 });
    await microtasks();
    if (mouseEvents) this.#fire(element, 'mouseup', { ...state, buttons: 0 });
    this.#capture(undefined);
    this.#buttons = 0;
    await microtasks();
  }

  /** Down, up and click go out in one task, so that a shifting layout cannot take the click elsewhere. */
  async #press(hit: Element, state: Partial<PointerState>): Promise<void> {
    const { x, y } = boxOf(hit);
    const line = lineage(hit);
    const { mouseEvents } = await this.#down(hit, state);
    // What the press put over the element gets the release, as with a real mouse. If the element itself moved, we follow it.
    const stayed = !hit.isConnected || (boxOf(hit).x === x && boxOf(hit).y === y);
    const released = (stayed || this.#capturedBy ? this.#under(hit.ownerDocument) : undefined) ?? hit;
    // Nothing that lay beneath an element that removed itself gets a release; the page still learns of it.
    const survivor = line.find((node) => node.isConnected) ?? hit;
    await this.#up(hit.isConnected ? released : survivor, state, mouseEvents);
    if (!hit.isConnected) return;
    closeOnPressOutside(hit, this.#point);
    const clicked = line.find((node) => composedContains(node, released)) ?? hit;
    this.#fire(clicked, state.button ? 'auxclick' : 'click', { ...state, buttons: 0 });
  }

  async click(place: Place, { button, count }: ClickOptions): Promise<boolean> {
    let hit = this.#hit(place);
    if (!hit) return false;
    const state = BUTTONS[button];
    for (let detail = 1; hit && detail <= count; detail++) {
      await this.#press(hit, { ...state, detail });
      if (detail === 2 && button === 'left') this.#fire(hit, 'dblclick', { ...state, detail, buttons: 0 });
      if (detail === count) break;
      await nextTask();
      // The first press may have drawn the element anew.
      hit = hit.isConnected ? hit : elementAt(place.element.ownerDocument, place.point);
    }
    return true;
  }

  /** Undefined if it misses. Else whether the app lets the browser act on it. */
  async hold(place: Place, button: Button): Promise<boolean | undefined> {
    const hit = this.#hit(place);
    if (!hit) return undefined;
    const state = { ...BUTTONS[button], detail: 1 };
    const { mouseEvents, allowed } = await this.#down(hit, state);
    this.#held = { hit, state, mouseEvents };
    return allowed;
  }

  async release(at?: Place): Promise<void> {
    if (at) this.move(at.element.ownerDocument, at.point);
    const { hit, state = { button: 0, detail: 1 }, mouseEvents = true } = this.#held ?? {};
    this.#held = undefined;
    const last = this.#over[0] ?? at?.element;
    if (!last) return;
    const released = this.#under(last.ownerDocument) ?? last;
    await this.#up(released, state, mouseEvents);
    if (!hit?.isConnected) return;
    closeOnPressOutside(hit, this.#point);
    const clicked = lineage(hit).find((node) => composedContains(node, released));
    if (clicked) this.#fire(clicked, state.button ? 'auxclick' : 'click', { ...state, buttons: 0 });
  }

  /** `pause` gives the app time to follow between two moves. */
  async drag(
    from: Place,
    to: Place,
    { button, hold, path }: DragOptions,
    pause: () => Promise<void>,
  ): Promise<boolean> {
    const allowed = await this.hold(from, button);
    const hit = this.#held?.hit;
    if (allowed === undefined || !hit) return false;
    await Promise.all([pause(), hold && sleep(hold)]);
    const document = to.element.ownerDocument;

    const keys = modifierFlags(this.#modifiers());
    const native = allowed && button === 'left' ? NativeDrag.start(hit, from.point, keys) : undefined;
    if (native) this.#fire(hit, 'pointercancel');
    for (const { wait, ...point } of dragPath(from.point, to.point, path)) {
      const over = native && elementAt(document, (this.#point = point));
      if (over) native.moveOver(over, point);
      else if (!native) this.move(document, point);
      await Promise.all([pause(), wait && sleep(wait)]);
    }
    if (native) {
      this.#buttons = 0;
      this.#held = this.#selectsFrom = undefined;
      native.release(to.point);
    } else await this.release();
    return true;
  }
}
