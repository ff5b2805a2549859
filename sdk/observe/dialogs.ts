import { patch } from '../dom/patch.js';
import type { Dialog, DialogAnswer as Answer } from '../model/step.js';
import type { PageWatcher } from './pages/watch-pages.js';
import type { AppWindow } from '../dom/composed.js';

export interface Question extends Pick<Dialog, 'type' | 'message'> {
  /** Shows the real dialog. */
  askUser(): Answer;
}

/** Puts `answer` between the app and `alert`, `confirm` and `prompt`. */
export function dialogProbe(answer: (question: Question) => Answer): PageWatcher {
  return {
    globals(window, signal) {
      const ask = (type: Dialog['type'], message: unknown, askUser: () => Answer): Answer =>
        answer({ type, message: String(message), askUser });

      patch(
        window,
        'alert',
        (alert) =>
          (message: unknown = '') =>
            void ask('alert', message, () => {
              alert.call(window, message);
              return { accept: true };
            }),
        signal,
      );
      patch(
        window,
        'confirm',
        (confirm) =>
          (message = '') =>
            ask('confirm', message, () => ({ accept: confirm.call(window, message) })).accept,
        signal,
      );
      patch(
        window,
        'prompt',
        (prompt) =>
          (message = '', preset = '') => {
            const { accept, text } = ask('prompt', message, () => {
              const typed = prompt.call(window, message, preset);
              return typed === null ? { accept: false } : { accept: true, text: typed };
            });
            return accept ? (text ?? preset) : null;
          },
        signal,
      );
    },
  };
}

/** Keeps the browser from asking "Leave site?", while the app's own `beforeunload` handlers still run. */
export const leaveWithoutAsking: PageWatcher = {
  globals(window, signal) {
    const { prototype } = window.BeforeUnloadEvent;
    patch(prototype, 'preventDefault', () => () => undefined, signal);
  },
  document(window, signal) {
    const silence = (event: Event): void => {
      Object.defineProperty(event, 'returnValue', { value: '', writable: true });
      // What an `onbeforeunload` handler returns reaches the browser directly, so call it ourselves.
      const handler = window.onbeforeunload;
      if (!handler) return;
      window.onbeforeunload = null;
      setTimeout(() => signal.aborted || (window.onbeforeunload ??= handler));
      if (handler.call(window, event) != null) event.returnValue = true;
    };
    window.addEventListener('beforeunload', silence, { capture: true, signal });
  },
};

/** Whether the app's own handlers would have the browser ask "Leave site?". */
function asksBeforeLeaving(window: AppWindow): boolean {
  const event = new window.Event('beforeunload', { cancelable: true });
  window.dispatchEvent(event);
  return event.defaultPrevented || !!event.returnValue;
}

/** Plays a person who answers that question with "Stay". */
export const stayWhenAsked = (isExpected: () => boolean, onAsked: () => void): PageWatcher => ({
  document(window, signal) {
    const onNavigate = (event: NavigateEvent): void => {
      if (!isExpected() || event.destination.sameDocument || !event.cancelable || !asksBeforeLeaving(window)) return;
      event.preventDefault();
      onAsked();
    };
    (window as Partial<Window>).navigation?.addEventListener('navigate', onNavigate, { signal });
  },
});
