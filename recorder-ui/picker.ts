import { eventElement, isOwnEvent } from '../sdk/dom/composed.js';
import { onCapture } from '../sdk/dom/patch.js';
import { PRESS_EVENTS } from '../sdk/dom/press-events.js';
import { Redactor } from '../sdk/secrets/redactor.js';
import type { Target } from '../sdk/model/target.js';
import type { Variables } from '../sdk/model/variables.js';
import { pressTarget } from '../sdk/record/naming/press-target.js';
import { targetFor } from '../sdk/record/element-target.js';
import { watchPages, type PageWatcher } from '../sdk/observe/pages/watch-pages.js';
import { Highlight } from './highlight.js';

const MOVE_EVENTS = [
  'pointermove', 'pointerover', 'pointerout', 'pointerenter', 'pointerleave', 'mousemove', 'mouseover', 'mouseout', 'mouseenter', 'mouseleave',
] as const; // prettier-ignore

/** Lets the person point at an element without the app seeing any of it. Idle until `pick` is called. */
export class Picker implements PageWatcher {
  #picking: { onPoint(element: Element): void; done(element: Element | undefined): void } | undefined;
  /** The rest of the press that made the pick is still to come. */
  #swallowing = false;

  document(page: Window, signal: AbortSignal): void {
    onCapture(page, [...PRESS_EVENTS, ...MOVE_EVENTS, 'keydown'], (event) => this.#intercept(event), signal);
  }

  /** Undefined if the person presses Escape, or `cancel` is called. */
  pick(onPoint: (element: Element) => void): Promise<Element | undefined> {
    this.cancel();
    return new Promise((resolve) => {
      const done = (element: Element | undefined): void => {
        this.#picking = undefined;
        resolve(element);
      };
      this.#picking = { onPoint, done };
    });
  }

  cancel(): void {
    this.#picking?.done(undefined);
  }

  #intercept(event: Event): void {
    const picking = this.#picking;
    if (event.type === 'pointerdown') this.#swallowing = false;
    if ((!picking && !this.#swallowing) || !event.isTrusted || isOwnEvent(event)) return;
    event.stopImmediatePropagation();
    event.preventDefault();
    const leaf = eventElement(event);
    if ((event as KeyboardEvent).key === 'Escape') picking?.done(undefined);
    else if (leaf && event.type === 'pointermove') picking?.onPoint(pressTarget(leaf));
    else if (leaf && event.type === 'pointerup' && picking) {
      this.#swallowing = true;
      setTimeout(() => (this.#swallowing = false));
      picking.done(pressTarget(leaf));
    }
  }
}

/** Asks the person to point at an element in the app's window. Undefined if they press Escape, or `signal` aborts. */
export async function pickTarget(
  app: Window,
  signal?: AbortSignal,
  testIdAttributes?: readonly string[],
  secretValues: Variables = {},
): Promise<Target | undefined> {
  const stop = new AbortController();
  const picker = new Picker();
  const highlight = new Highlight(app.document, stop.signal);
  watchPages(app, [picker], stop.signal);
  signal?.addEventListener('abort', () => picker.cancel(), { signal: stop.signal });
  const element = signal?.aborted ? undefined : await picker.pick((pointed) => highlight.show(pointed, 'picking'));
  setTimeout(() => stop.abort());
  const redactor = new Redactor();
  redactor.setAll(secretValues);
  return element && targetFor(element, app, { testIdAttributes, redact: redactor.pageText });
}
