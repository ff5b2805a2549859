import { deepActiveElement, type AppWindow } from '../../dom/composed.js';
import { isControl } from '../../dom/controls.js';
import { documentOf, isFrame } from '../../dom/frames.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import type { RecorderContext } from '../context.js';
import { CANVAS, CLOSED_SHADOW_ROOT, FOREIGN_FRAME } from '../warnings.js';
import { markUnsupported } from './unsupported.js';

/** The only way for an element that takes no focus to have it is that something inside it does. */
function holdsHiddenFocus(element: Element): boolean {
  if (element !== deepActiveElement(element.ownerDocument) || element.shadowRoot || element.localName === 'body')
    return false;
  const scrolls = element.scrollHeight > element.clientHeight || element.scrollWidth > element.clientWidth;
  const canHost = element.localName.includes('-') || element.matches('div, span, section, article, p');
  return canHost && !scrolls && !isControl(element) && !element.matches('[tabindex], [contenteditable]');
}

/** Marks, as it happens, what a script cannot see: other origins' frames, closed shadow roots and canvases. */
export class Unrecordable implements PageWatcher {
  readonly #context: RecorderContext;
  readonly #closedHosts = new WeakSet<Element>();

  constructor(context: RecorderContext) {
    this.#context = context;
  }

  closedShadowRoot(host: Element): void {
    this.#closedHosts.add(host);
  }

  document(window: AppWindow, signal: AbortSignal): void {
    const context = this.#context;
    const inspect = (_: Event, element: Element): void => {
      const entry = context.stepList.last;
      // An event from slotted content has that content as its target, so the host as target means its inside.
      const closed = this.#closedHosts.has(element) || holdsHiddenFocus(element);
      const warning = closed ? CLOSED_SHADOW_ROOT : element.localName === 'canvas' ? CANVAS : undefined;
      if (warning && entry?.element && !entry.step.warning && entry.element.contains(element))
        context.stepList.revise(entry, { warning });
    };
    context.listen(window, ['pointerup', 'keyup'], inspect, signal);

    const onBlur = (): void => {
      const active = deepActiveElement(window.document);
      if (!context.suspendedBy.size && active && isFrame(active) && !documentOf(active.contentWindow))
        markUnsupported(context, FOREIGN_FRAME);
    };
    // Firefox moves `activeElement` to the frame only after the event.
    window.addEventListener('blur', () => setTimeout(() => signal.aborted || onBlur()), { signal });
  }
}
