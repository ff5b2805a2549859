import type { AppWindow } from '../../dom/composed.js';
import { onCapture } from '../../dom/patch.js';
import type { MaskingRules } from '../../dom/masking.js';
import { secretElements } from '../../observe/capture/secret-elements.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';

/** Each of these hides text by itself, since a page's `!important` can overrule one of them. */
const GREY_BOX = { filter: 'contrast(0)', backgroundColor: 'grey', color: 'transparent', textShadow: 'none' };
export const OUTLINE = { outline: '3px solid #e0434a', outlineOffset: '2px' };

/** Paints over secrets for a screenshot. It uses animations, which change no markup and which no policy forbids. */
export class SecretCover implements PageWatcher {
  readonly #masking: MaskingRules;
  readonly #painted = new Map<Element, Animation>();
  #always = false;

  constructor(masking: MaskingRules) {
    this.#masking = masking;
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
    for (const element of secretElements(document, this.#masking)) this.#paint(element, GREY_BOX);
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
}
