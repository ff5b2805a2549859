import { composedClosest, eventElement, type AppWindow } from '../../dom/composed.js';
import { afterHandlers, onCapture, patch } from '../../dom/patch.js';
import type { PageWatcher } from './watch-pages.js';

export interface TabRequest {
  url: URL;
  name: string;
  opener: AppWindow;
  /** Opens a real window, and keeps hold of it unless it is on another origin and asked for `noopener`. */
  openWindow: () => Window | null;
}

export interface TabOwner {
  open(request: TabRequest): Window | null;
  /** The top of the app for this window. In a frame, `_top` must mean this and not the runner page. */
  topOf(window: Window): Window;
}

const hasFrameNamed = (window: Window, name: string): boolean =>
  window.name === name ||
  Array.from({ length: window.length }, (_, index) => window[index]).some((frame) => {
    try {
      return !!frame && hasFrameNamed(frame, name);
    } catch {
      return false;
    }
  });

/** Routes everything that opens a tab through `owner`, since the browser gives no handle on a tab that a link opened. */
export function interceptNewTabs(owner: TabOwner): PageWatcher {
  /** The app's own top for `_top`, `new` for another tab, and undefined where the browser's choice is right. */
  function destination(window: Window, target: string): Window | 'new' | undefined {
    const top = owner.topOf(window);
    const name = target.toLowerCase();
    if (name === '_top' || (name === '_parent' && window === top)) return top === window.top ? undefined : top;
    return ['', '_self', '_parent'].includes(name) || hasFrameNamed(top, target) ? undefined : 'new';
  }

  const targetOf = (element: Element, own = element.getAttribute('target')): string =>
    own ?? element.ownerDocument.querySelector('base[target]')?.getAttribute('target') ?? '';

  function onLinkPress(window: AppWindow, event: MouseEvent): void {
    const pressed = eventElement(event);
    const link = pressed && (composedClosest(pressed, 'a[href], area[href]') as HTMLAnchorElement | undefined);
    if (!link || event.button > 1 || link.hasAttribute('download') || !/^https?:/.test(link.protocol)) return;
    const target = event.button === 1 || event.ctrlKey || event.metaKey || event.shiftKey ? '_blank' : targetOf(link);
    if (!destination(window, target)) return;
    afterHandlers(event, () => {
      if (event.defaultPrevented) return;
      event.preventDefault();
      window.open(link.href, target, link.relList.contains('opener') ? '' : 'noopener');
    });
  }

  function onSubmit(window: AppWindow, event: SubmitEvent): void {
    const form = event.target as HTMLFormElement;
    const holder = event.submitter?.hasAttribute('formtarget') ? event.submitter : form;
    const attribute = holder === form ? 'target' : 'formtarget';
    const own = holder.getAttribute(attribute);
    const goal = destination(window, targetOf(form, own));
    if (!goal) return;
    afterHandlers(event, () => {
      const receiver = event.defaultPrevented ? null : goal === 'new' ? window.open('', '_blank') : goal;
      if (!receiver) return;
      receiver.name ||= `heal-tab-${Date.now()}`;
      holder.setAttribute(attribute, receiver.name);
      setTimeout(() => (own === null ? holder.removeAttribute(attribute) : holder.setAttribute(attribute, own)));
    });
  }

  return {
    globals(window, signal) {
      // With three arguments this is window.open, and it is what a bare open() in an onclick attribute calls.
      const documents = window.Document.prototype as unknown as Record<string, (...args: string[]) => unknown>;
      patch(
        documents,
        'open',
        (open) =>
          function (this: Document, ...args) {
            return args.length > 2 ? window.open(...args) : open.apply(this, args);
          },
        signal,
      );
      patch(
        window,
        'open',
        (open) =>
          (href = '', target = '_blank', features = '') => {
            const goal = destination(window, target || '_blank');
            if (!goal) return open.call(window, href, target, features);
            const url = new URL(href || 'about:blank', window.document.baseURI);
            if (goal !== 'new') {
              goal.location.assign(url);
              return goal;
            }
            const kept = url.origin === window.origin ? features.replace(/\bno(opener|referrer)\b/g, '') : features;
            const openWindow = (): Window | null => open.call(window, href, target, kept);
            const opened = owner.open({ url, name: target === '_blank' ? '' : target, opener: window, openWindow });
            return kept === features ? opened : null;
          },
        signal,
      );
    },
    document(window, signal) {
      onCapture(window, ['click', 'auxclick'], (event) => onLinkPress(window, event), signal);
      onCapture(window, 'submit', (event) => onSubmit(window, event), signal);
    },
  };
}

/** Tells of each link or script that asks for a new tab, and changes nothing. */
export const watchNewTabs = (onAsked: () => void): PageWatcher => ({
  globals(window, signal) {
    const observed: (open: Window['open']) => Window['open'] = (open) => (href, target, features) => {
      const opened = open.call(window, href, target, features);
      if (href && (!target || target === '_blank')) onAsked();
      return opened;
    };
    patch(window, 'open', observed, signal);
  },
  document(window, signal) {
    const onClick = (event: Event): void => {
      const pressed = eventElement(event);
      if (pressed && composedClosest(pressed, 'a[target=_blank][href]:not([download], [href^="mailto:"])'))
        afterHandlers(event, () => event.defaultPrevented || onAsked());
    };
    onCapture(window, 'click', onClick, signal);
  },
});
