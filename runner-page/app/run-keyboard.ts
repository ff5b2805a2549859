import { deepActiveElement, eventElement, type AppWindow } from '../../sdk/dom/composed.js';
import { onCapture } from '../../sdk/dom/patch.js';
import type { PageWatcher } from '../../sdk/observe/pages/watch-pages.js';

export interface RunKeys {
  stop(): void;
  /** The person wants to reach the run's buttons. */
  pause(): void;
}

/** Those that would edit a field or send a form. The browser's own shortcuts stay. */
const reachesPage = ({ key, ctrlKey, metaKey }: KeyboardEvent): boolean =>
  ctrlKey || metaKey ? /^([avxyz]|Enter|Backspace|Delete)$/i.test(key) : !/^F\d/.test(key);

/** A replay needs the focus in the app. This keeps the person's keys from it, and lends them the focus without the app noticing. */
export class RunKeyboard implements PageWatcher {
  /** The person's last input was a key. */
  isInUse = false;
  #isMovingFocus = false;
  #focusedPage: Document | undefined;
  #lentFrom: Element | undefined;
  /** A field that lost the focus to us, and has yet to tell the app of its new value. */
  #changed: Element | undefined;

  constructor(private readonly keys: RunKeys) {}

  document(page: AppWindow, signal: AbortSignal): void {
    onCapture(page, ['keydown', 'keypress', 'keyup'], (event) => this.#onKey(event), signal);
    onCapture(page, 'focus', () => (this.#focusedPage = page.document), signal);
    onCapture(page, ['blur', 'focusout', 'focus', 'focusin', 'change'], (event) => this.#onFocus(event), signal);
  }

  shadowRoot(root: ShadowRoot, signal: AbortSignal): void {
    onCapture(root, 'change', (event) => this.#onFocus(event), signal);
  }

  #onKey(event: KeyboardEvent): void {
    if (!event.isTrusted) return event.key === 'Enter' ? this.#tellOfChange() : undefined;
    event.stopImmediatePropagation();
    if (reachesPage(event)) event.preventDefault();
    if (event.type !== 'keydown') return;
    this.isInUse = true;
    if (event.key === 'Escape') this.keys.stop();
    if (event.key === 'Tab') this.keys.pause();
  }

  #onFocus(event: Event): void {
    if (!this.#isMovingFocus) return event.type === 'blur' ? this.#tellOfChange() : undefined;
    event.stopImmediatePropagation();
    if (event.type === 'change') this.#changed = eventElement(event);
  }

  #tellOfChange(): void {
    const [field, view] = [this.#changed, this.#changed?.ownerDocument.defaultView];
    this.#changed = undefined;
    if (view) field?.dispatchEvent(new view.Event('change', { bubbles: true }));
  }

  #unnoticed(move: () => void): void {
    this.#isMovingFocus = true;
    move();
    this.#isMovingFocus = false;
  }

  /** Does nothing if the person has put the focus on another of our controls. Without `to`, none gets it. */
  take(to?: HTMLElement | null): void {
    const active = deepActiveElement(document);
    const isInApp = !!active && /^(iframe|embed)$/.test(active.localName);
    if (!isInApp && active && active !== document.body) return;
    if (isInApp) this.#lentFrom = this.#focusedPage && deepActiveElement(this.#focusedPage);
    this.#unnoticed(() => (to ? to.focus({ preventScroll: true }) : (active as HTMLElement | null)?.blur()));
  }

  giveBack(): void {
    const element = this.#lentFrom as HTMLElement | undefined;
    this.#lentFrom = undefined;
    if (!element?.isConnected) return;
    this.#unnoticed(() => {
      element.ownerDocument.defaultView?.focus();
      element.focus({ preventScroll: true });
    });
  }
}
