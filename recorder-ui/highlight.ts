import { windowOf } from '../sdk/dom/composed.js';
import { framesAround, outOfFrame } from '../sdk/dom/frames.js';
import { boxOf } from '../sdk/dom/visibility.js';
import { Overlay } from './overlay.js';
import { css } from './tokens.js';

const styles = css`
  .box {
    position: fixed;
    display: none;
    box-sizing: border-box;
    border: 2px solid #6366f1;
    border-radius: 5px;
    pointer-events: none;
  }
  .box[data-kind='pointing'] {
    border-style: dashed;
    opacity: 0.7;
  }
  .box[data-kind='picking'] {
    background: #6366f126;
  }
  .box[data-kind='captured'] {
    border-color: var(--heal-passed-fill);
    background: #22a35a1f;
  }
`;

export type HighlightKind = 'pointing' | 'picking' | 'captured';

/** Outlines an element of the page, or of any frame in it. */
export class Highlight {
  readonly #box: HTMLElement;
  readonly #page: Window;
  #element: Element | undefined;
  #following = false;

  constructor(document: Document, signal: AbortSignal) {
    this.#page = windowOf(document);
    this.#box = Object.assign(document.createElement('div'), { className: 'box' });
    new Overlay(document, styles, signal).root.append(this.#box);
    signal.addEventListener('abort', () => (this.#element = undefined));
  }

  show(element: Element | undefined, kind: HighlightKind = 'pointing'): void {
    this.#element = element;
    this.#box.dataset.kind = kind;
    if (!this.#following) this.#follow();
  }

  #follow(): void {
    const element = this.#element;
    const view = element?.isConnected ? element.ownerDocument.defaultView : null;
    this.#following = !!element && view?.top === this.#page.top && !element.matches('html, body');
    if (!element || !this.#following) return void (this.#box.style.display = 'none');
    const { left, top, right, bottom } = boxOf(element);
    const frames = framesAround(element, this.#page);
    const [from, to] = [
      frames.reduceRight(outOfFrame, { x: left, y: top }),
      frames.reduceRight(outOfFrame, { x: right, y: bottom }),
    ];
    Object.assign(this.#box.style, {
      display: right > left ? 'block' : 'none',
      left: `${from.x - 3}px`,
      top: `${from.y - 3}px`,
      width: `${to.x - from.x + 6}px`,
      height: `${to.y - from.y + 6}px`,
    });
    this.#page.requestAnimationFrame(() => this.#follow());
  }
}
