import type { AppWindow } from '../../dom/composed.js';
import { isFrame, type Point } from '../../dom/frames.js';
import { elementAt } from '../../dom/hit-test.js';
import { onCapture } from '../../dom/patch.js';
import { PRESS_EVENTS } from '../../dom/press-events.js';
import { boxOf } from '../../dom/visibility.js';
import { pressable, reaches } from '../aim.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';

/** `hit`: by how much the element has moved since. `held`: it missed, and the app heard nothing. `lost`: no page of ours got it. */
export type PressResult = { state: 'hit'; shift: Point } | { state: 'held' | 'lost' };

function isUnder(element: Element, point: Point): boolean {
  const hit = element.isConnected ? elementAt(element.ownerDocument, point) : undefined;
  return !!hit && reaches(hit, pressable(element));
}

/** A real press arrives some milliseconds after it was aimed, when another element may have taken that place. */
export class PressGuard implements PageWatcher {
  #press: { element: Element; point: Point; state: PressResult['state']; box?: DOMRect } | undefined;

  document(window: AppWindow, signal: AbortSignal): void {
    const check = (event: Event): void => {
      const press = this.#press;
      if (!press || !event.isTrusted) return;
      if (press.state === 'lost') {
        const lands = window.document === press.element.ownerDocument || isFrame(press.element);
        press.state = lands && isUnder(press.element, press.point) ? 'hit' : 'held';
        press.box = boxOf(pressable(press.element));
      }
      if (press.state !== 'held') return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    onCapture(window, PRESS_EVENTS, check, signal);
  }

  arm(element: Element, point: Point): boolean {
    this.#press = isUnder(element, point) ? { element, point, state: 'lost' } : undefined;
    return !!this.#press;
  }

  /** Ends the guard, unless the rest of the press has to be held back too. */
  result(): PressResult {
    if (this.#press?.state === 'held') return { state: 'held' };
    const { element, point, box } = this.#press ?? {};
    this.disarm();
    if (!element || !point || (!box && !isFrame(element))) return { state: 'lost' };
    const now = boxOf(pressable(element));
    const moved = box && now.width > 0 && !isUnder(element, point);
    return { state: 'hit', shift: moved ? { x: now.x - box.x, y: now.y - box.y } : { x: 0, y: 0 } };
  }

  disarm(): void {
    this.#press = undefined;
  }
}
