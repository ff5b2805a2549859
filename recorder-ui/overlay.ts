import { deepElements, eventElement, isOwnElement, OWN_TAG, windowOf } from '../sdk/dom/composed.js';
import { tokens } from './tokens.js';

/** Events that an app might take for a press outside its menu, a hotkey, or focus escaping from its dialog. */
const SHIELDED = (
  'pointerdown pointerup pointermove pointerover pointerout mousedown mouseup mousemove mouseover mouseout click dblclick ' +
  'contextmenu touchstart touchend wheel keydown keypress keyup beforeinput input paste copy cut focus blur focusin focusout'
).split(' ');

const HOST_STYLE = {
  all: 'initial',
  position: 'fixed',
  inset: '0 auto auto 0',
  'z-index': '2147483647',
  'pointer-events': 'auto',
  overflow: 'visible',
};

/** The real event behind one that an overlay's template receives. */
export const realEvent = <Real extends Event>(event: Event): Real => (event as CustomEvent<Real>).detail;

/**
 * Keeps an overlay's events from the app. They are stopped at the window, before the app's listeners, and a stand-in that
 * cannot leave the shadow root goes to the overlay's own. Call it as early as possible for a page.
 */
export function shield(page: Window, signal: AbortSignal): void {
  const intercept = (event: Event): void => {
    const inside = event.composedPath().some(isOwnElement);
    // The app's field would see the focus go to ours, and its menu the pointer.
    const leavesForOurs = /blur|focusout|out$/.test(event.type) && isOwnElement((event as FocusEvent).relatedTarget);
    if (!event.isTrusted || (!inside && !leavesForOurs)) return;
    event.stopImmediatePropagation();
    const element = inside ? eventElement(event) : undefined;
    if (!element || isOwnElement(element)) return;
    if (event.type === 'mousedown' && !element.closest('input, textarea, select, label')) event.preventDefault();
    element.dispatchEvent(new CustomEvent(event.type, { bubbles: true, detail: event }));
  };
  for (const type of SHIELDED) page.addEventListener(type, intercept, { capture: true, signal });
}

/** Outside a modal dialog everything is inert, and a press outside a popover closes it, so an overlay must be inside them. */
function topmostLayer(document: Document): Element {
  const selector = `dialog:modal, :popover-open:not([popover=manual])`;
  const open = [...document.querySelectorAll(selector)];
  const active = document.activeElement;
  if (!open.length && active?.shadowRoot)
    open.push(...[...deepElements(active)].filter((element) => element.matches(selector)));
  const hit = document.elementFromPoint(0, 0);
  // The backdrop of the topmost modal dialog is what a point in the corner hits.
  return (
    open.findLast((layer) => !layer.matches(':modal')) ??
    open.find((layer) => layer === hit) ??
    open.at(-1) ??
    document.documentElement
  );
}

/** A piece of Heal's interface in any same-origin page, above all else. It defines no custom element and adds no style to the page. */
export class Overlay {
  readonly root: ShadowRoot;
  readonly #host: HTMLElement;
  readonly #followsDialogs: boolean;

  constructor(document: Document, styles: string, signal: AbortSignal, { followsDialogs = true } = {}) {
    this.#followsDialogs = followsDialogs;
    const host = (this.#host = document.createElement(OWN_TAG));
    host.popover = 'manual';
    for (const [name, value] of Object.entries(HOST_STYLE)) host.style.setProperty(name, value, 'important');
    this.root = host.attachShadow({ mode: 'open' });
    // A constructed sheet passes any Content Security Policy, but belongs to one document.
    const sheet = new (windowOf(document).CSSStyleSheet)();
    sheet.replaceSync(`${tokens} :host::backdrop { display: none !important } ${styles}`);
    this.root.adoptedStyleSheets = [sheet];

    const stayOnTop = (): void => (signal.aborted ? undefined : this.#stayOnTop());
    const timer = setInterval(stayOnTop, 200);
    const onToggle = ({ target }: Event): void => (target === host ? undefined : stayOnTop());
    for (const type of ['toggle', 'close']) document.addEventListener(type, onToggle, { capture: true, signal });
    signal.addEventListener('abort', () => {
      clearInterval(timer);
      host.remove();
    });
    document.addEventListener('DOMContentLoaded', stayOnTop, { signal });
    stayOnTop();
  }

  #stayOnTop(): void {
    const host = this.#host;
    const document = host.ownerDocument;
    if (!document.body || !document.defaultView) return;
    const layer = this.#followsDialogs ? topmostLayer(document) : document.documentElement;
    if (host.parentNode !== layer) layer.append(host);
    if (!host.matches(':popover-open')) host.showPopover();
  }
}

/** For what heal-sdk.js draws by itself, without Lit. */
export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElement {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
