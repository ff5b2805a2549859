import { composedClosest, eventElement } from '../../dom/composed.js';
import { isFileInput } from '../../dom/fields.js';
import { afterHandlers, onCapture, patch } from '../../dom/patch.js';
import type { PageWatcher } from './watch-pages.js';

export interface ActivationListener {
  /** These return true to keep the browser from going ahead. */
  fileChooser(input: HTMLInputElement): boolean;
  download(name: string, link: HTMLAnchorElement): boolean;
}

/** Sees file choosers and download links being activated, also those that an app creates and never attaches. */
export function watchActivations(listener: ActivationListener): PageWatcher {
  const seen = new WeakSet<Event>();

  function onClick(event: Event): void {
    const element = eventElement(event);
    const link = element && (composedClosest(element, 'a[download][href]') as HTMLAnchorElement | undefined);
    if (!element || seen.has(event) || (!link && !isFileInput(element))) return;
    seen.add(event);
    const decide = (): void => {
      if (event.defaultPrevented) return;
      const fromPath = link && /^https?:/.test(link.protocol) ? link.pathname.split('/').at(-1) : '';
      const stop = link
        ? listener.download(link.download || fromPath || 'download', link)
        : listener.fileChooser(element as HTMLInputElement);
      if (stop) event.preventDefault();
    };
    if (element.isConnected) afterHandlers(event, decide);
    else decide();
  }

  return {
    globals(window, signal) {
      const listenIfDetached = (element: HTMLElement): void => {
        if (!element.isConnected) element.addEventListener('click', onClick, { once: true });
      };
      patch(
        window.HTMLElement.prototype,
        'click',
        (click) =>
          function (this: HTMLElement) {
            listenIfDetached(this);
            click.call(this);
          },
        signal,
      );
      patch(
        window.HTMLAnchorElement.prototype,
        'dispatchEvent',
        (dispatch) =>
          function (this: HTMLElement, event) {
            listenIfDetached(this);
            return dispatch.call(this, event);
          },
        signal,
      );
      patch(
        window.HTMLInputElement.prototype,
        'showPicker',
        (show) =>
          function (this: HTMLInputElement) {
            if (!isFileInput(this) || !listener.fileChooser(this)) show.call(this);
          },
        signal,
      );
    },
    document: (window, signal) => onCapture(window, 'click', onClick, signal),
  };
}
