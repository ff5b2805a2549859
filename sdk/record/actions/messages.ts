import { composedClosest, isElement } from '../../dom/composed.js';
import { holdsPrivate } from '../../dom/private-fields.js';
import { isShown } from '../../dom/visibility.js';
import { shownText } from '../../dom/shown-text.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import type { RecorderContext, ElementTarget } from '../context.js';

export interface Message {
  elementTarget: ElementTarget;
  text: string;
}

const MESSAGE =
  '[role=alert], [role=status], [aria-live]:not([aria-live=off]), output, [class*=toast i], [class*=snackbar i], [class*=alert i], [class*=notification i]';
/** Messages fade in. */
const FADE_IN_MS = 250;
const MAX_DELAY_MS = 5000;

/** Notices a message that appears in answer to a step, so that the toolbar can offer to check it. */
export function watchMessages(context: RecorderContext, offer: (message: Message) => void): PageWatcher {
  const changed = new Set<Element>();

  function look(): void {
    const elements = [...changed];
    changed.clear();
    for (const element of elements.reverse()) {
      const message = element.querySelector(MESSAGE) ?? composedClosest(element, MESSAGE);
      // Those that are meant only for screen readers are a pixel wide.
      const seen = message?.ownerDocument.defaultView && isShown(message) && message.getBoundingClientRect().width > 2;
      const text = seen && message.textContent.length < 1000 && !holdsPrivate(message) ? shownText(message) : '';
      if (message && /\p{L}{2}/u.test(text) && text.length <= 200)
        return offer({ elementTarget: context.targetOf(message), text });
    }
  }

  return {
    mutations(records) {
      if (context.suspendedBy.size || context.sinceLastInput > MAX_DELAY_MS) return;
      const wasWaiting = changed.size > 0;
      for (const { target, addedNodes } of records.slice(0, 30)) {
        const added = [...addedNodes].find(isElement);
        const element = added ?? (isElement(target) ? target : target.parentElement);
        if (element && changed.size < 60 && (added || element.closest(MESSAGE))) changed.add(element);
      }
      if (changed.size && !wasWaiting) setTimeout(look, FADE_IN_MS);
    },
  };
}
