import { composedClosest, lineage, windowOf } from '../dom/composed.js';
import { patch } from '../dom/patch.js';
import { PRESS_EVENTS } from '../dom/press-events.js';
import type { PageWatcher } from '../observe/pages/watch-pages.js';

const ACTS_BY_ITSELF =
  'a[href]:not([href="#"]), input, select, textarea, label, summary, form button:not([type=button]), [form], [popovertarget], [commandfor], [tabindex], [contenteditable]';

const listening = new WeakSet<object>();
const watchedFromTheStart = new WeakSet<object>();

let isOwnWork = false;

/** In the app's own window, nothing else tells Heal's listeners from the app's. */
export function asOwnListeners<T>(add: () => T): T {
  isOwnWork = true;
  try {
    return add();
  } finally {
    isOwnWork = false;
  }
}

export const isAddingOwnListeners = (): boolean => isOwnWork;

/** Notes where the app listens for presses. */
export const listenerProbe: PageWatcher = {
  globals(window, signal) {
    if (!window.document.scripts.length) watchedFromTheStart.add(window.Object);
    patch(
      window.EventTarget.prototype,
      'addEventListener',
      (add) =>
        function (this: EventTarget | undefined, type, listener, options) {
          // A function of our own realm is one of Heal's listeners.
          const ours = isOwnWork || (window !== globalThis.window && listener instanceof Function);
          if (!ours && PRESS_EVENTS.some((press) => press === type))
            listening.add(!this || this === window ? window.document : this);
          add.call(this ?? window, type, listener, options);
        },
      signal,
    );
  },
};

/** False only where a press would surely reach nobody: the page is drawn, but its script has not arrived. */
export function isListenedTo(element: Element): boolean {
  const window = windowOf(element);
  if (!watchedFromTheStart.has(window.Object) || composedClosest(element, ACTS_BY_ITSELF)) return true;
  const path: object[] = [...lineage(element).flatMap((node) => [node, node.getRootNode()]), window];
  return path.some((node) => listening.has(node) || PRESS_EVENTS.some((type) => Reflect.get(node, `on${type}`)));
}
