import { deepElements, isElement, isOwnElement, type AppWindow } from '../../dom/composed.js';
import { isFrame } from '../../dom/frames.js';
import { onCapture, ownedBy, patch } from '../../dom/patch.js';
import { followWindow } from './follow-window.js';

/** Told about every page of one tab: the top one, and those in its same-origin frames. All signals abort with the page. */
export interface PageWatcher {
  /** The place for patches. */
  globals?(window: AppWindow, signal: AbortSignal): void;
  /** The place for listeners. */
  document?(window: AppWindow, signal: AbortSignal): void;
  /** For events that stay inside an open shadow root: `change`, `scroll`. */
  shadowRoot?(root: ShadowRoot, signal: AbortSignal): void;
  closedShadowRoot?(host: Element): void;
  /** From documents and their open shadow roots, without the coming and going of Heal's own elements. */
  mutations?(records: readonly MutationRecord[]): void;
  /** The window shows another origin or an error page, or is gone. */
  lost?(window: Window): void;
}

const EVERYTHING = { subtree: true, childList: true, characterData: true, attributes: true, attributeOldValue: true };

const isOwnRecord = ({ target, addedNodes, removedNodes, attributeName }: MutationRecord): boolean =>
  isOwnElement(target) ||
  isOwnElement(addedNodes[0]) ||
  isOwnElement(removedNodes[0]) ||
  !!attributeName?.startsWith('data-heal-');

/** Returns a function that looks for a new page at once. */
export function watchPages(
  root: Window,
  watchers: readonly PageWatcher[],
  signal: AbortSignal,
  eager = true,
): () => void {
  let observeShadow: ((shadow: ShadowRoot) => void) | undefined;

  function patchGlobals(window: AppWindow, signal: AbortSignal): void {
    patch(
      window.Element.prototype,
      'attachShadow',
      (attach) =>
        function (this: Element, init) {
          const shadow = attach.call(this, init);
          if (shadow.mode === 'closed') for (const watcher of watchers) watcher.closedShadowRoot?.(this);
          else if (!isOwnElement(this)) observeShadow?.(shadow);
          return shadow;
        },
      signal,
    );
    for (const watcher of watchers) watcher.globals?.(window, signal);
  }

  function watchDocument(window: AppWindow, signal: AbortSignal): void {
    const { document } = window;
    const shadows = new WeakSet<ShadowRoot>();
    const frames = new WeakMap<Window, () => void>();

    function follow(element: Element): void {
      const child = isFrame(element) ? element.contentWindow : null;
      if (!child) return;
      if (frames.has(child)) frames.get(child)?.();
      else frames.set(child, watchPages(child, watchers, signal, false));
    }

    const onMutations = (all: MutationRecord[]): void => {
      const records = all.filter((record) => !isOwnRecord(record));
      for (const { addedNodes } of records) {
        for (const node of addedNodes) {
          if (!isElement(node)) continue;
          follow(node);
          if (node.firstElementChild) node.querySelectorAll('iframe, frame').forEach(follow);
        }
      }
      if (records.length) for (const watcher of watchers) watcher.mutations?.(records);
    };
    const observer = new window.MutationObserver(ownedBy(window, onMutations));

    const observe = (observeShadow = (shadow: ShadowRoot): void => {
      if (shadows.has(shadow) || signal.aborted) return;
      shadows.add(shadow);
      observer.observe(shadow, EVERYTHING);
      onCapture(shadow, 'load', followLoaded, signal);
      for (const watcher of watchers) watcher.shadowRoot?.(shadow, signal);
    });

    function followLoaded({ target }: Event): void {
      if (isElement(target)) follow(target);
    }

    /** For what was there before us, and for shadow roots that the parser attaches. */
    function scan(): void {
      for (const element of deepElements(document)) {
        if (element.shadowRoot) observe(element.shadowRoot);
        follow(element);
      }
    }

    observer.observe(document, EVERYTHING);
    signal.addEventListener('abort', () => observer.disconnect());
    onCapture(document, 'load', followLoaded, signal);
    onCapture(window, 'DOMContentLoaded', scan, signal);
    for (const watcher of watchers) watcher.document?.(window, signal);
    scan();
  }

  const lost = (): void => watchers.forEach((watcher) => watcher.lost?.(root));
  return followWindow(root, { globals: patchGlobals, document: watchDocument, lost }, signal, eager);
}
