import { deepElements, type AppWindow } from '../../dom/composed.js';
import { fieldValue, isInput } from '../../dom/fields.js';
import { documentOf, isFrame } from '../../dom/frames.js';
import { onCapture } from '../../dom/patch.js';
import { PRIVATE_SELECTOR } from '../../dom/private-fields.js';
import type { Secrecy } from '../capture/masking.js';
import type { PageWatcher } from '../pages/watch-pages.js';

/** Each of these hides text by itself, since a page's `!important` can overrule one of them. */
const GREY_BOX = { filter: 'contrast(0)', backgroundColor: 'grey', color: 'transparent', textShadow: 'none' };
const OUTLINE = { outline: '3px solid #e0434a', outlineOffset: '2px' };

/** Paints over secrets for a picture. It uses animations, which change no markup and which no policy forbids. */
export class SecretCover implements PageWatcher {
  readonly #secrecy: Secrecy;
  readonly #painted = new Map<Element, Animation>();
  #always = false;

  constructor(secrecy: Secrecy) {
    this.#secrecy = secrecy;
  }

  document(window: AppWindow, signal: AbortSignal): void {
    onCapture(window, 'input', () => this.mutations(), signal);
  }

  mutations(): void {
    if (this.#always) this.cover(true);
  }

  cover(always: boolean): void {
    this.#always ||= always;
    for (const element of this.#painted.keys()) if (!element.isConnected) this.#painted.delete(element);
    this.#coverIn(document);
  }

  outline(element: Element): void {
    this.#paint(element, OUTLINE);
  }

  uncover(): void {
    for (const animation of this.#painted.values()) animation.cancel();
    this.#painted.clear();
    this.mutations();
  }

  #paint(element: Element, look: Keyframe): void {
    if (this.#painted.has(element)) return;
    const animation = element.animate([look, look], { fill: 'both' });
    animation.persist();
    this.#painted.set(element, animation);
  }

  #tells(text: string | null | undefined): boolean {
    return !!text && this.#secrecy.redactor.logText(text) !== text;
  }

  /** The innermost elements whose text holds a secret, which may be spread over several nodes. */
  #coverText(parent: Element | ShadowRoot): boolean {
    if (!this.#tells(parent.textContent)) return false;
    const inChildren = [...parent.children].filter((child) => this.#coverText(child)).length > 0;
    const ownText = [...parent.childNodes].some((node) => this.#tells(node.nodeValue));
    if (ownText || !inChildren) this.#paint('localName' in parent ? parent : parent.host, GREY_BOX);
    return true;
  }

  #coverIn(page: Document): void {
    const { redactor, fields } = this.#secrecy;
    if (page.body) this.#coverText(page.body);
    for (const element of deepElements(page)) {
      const inner = isFrame(element) && documentOf(element.contentWindow);
      if (inner) this.#coverIn(inner);
      if (element.shadowRoot) this.#coverText(element.shadowRoot);
      const isField = isInput(element) || element.localName === 'textarea' || element.hasAttribute('contenteditable');
      const value = isField && fieldValue(element);
      const shows = value && (this.#tells(value) || redactor.startsSecret(value) || fields.kindOf(element));
      if (shows || element.matches(PRIVATE_SELECTOR)) this.#paint(element, GREY_BOX);
    }
  }
}
