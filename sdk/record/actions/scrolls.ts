import { composedContains, isElement, isOwnEvent, type AppWindow } from '../../dom/composed.js';
import { isTextField } from '../../dom/fields.js';
import { onCapture } from '../../dom/patch.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import type { RecorderContext, ElementTarget } from '../context.js';

interface Scrolled {
  /** Unset for the tab's own page. */
  elementTarget: ElementTarget | undefined;
  at: number;
  byPerson: boolean;
  /** What changed while or just after it scrolled. */
  changed: Set<Node>;
}

/** A list that loads more rows needs a moment for them. */
const REACTION_MS = 1500;
const MAX_CHANGES = 2000;

/** Records scrolling only where the page reacted to it. A replay brings its targets into view by itself. */
export class Scrolls implements PageWatcher {
  readonly #context: RecorderContext;
  readonly #scrolled = new Map<Element, Scrolled>();
  #gestureAt = 0;

  constructor(context: RecorderContext) {
    this.#context = context;
    context.prerequisites.push((element) => this.#addScrollsFor(element));
  }

  document(window: AppWindow, signal: AbortSignal): void {
    this.shadowRoot(window, signal);
    const gesture = (event: Event): void => {
      const byKey = event.type === 'keydown' && /^(Page|End|Home| )/.test((event as KeyboardEvent).key);
      if (byKey || event.type !== 'keydown') this.#gestureAt = Date.now();
    };
    // Passive, or scrolling would wait for us.
    for (const type of ['wheel', 'touchmove', 'keydown'])
      window.addEventListener(type, gesture, { capture: true, passive: true, signal });
  }

  shadowRoot(root: EventTarget, signal: AbortSignal): void {
    onCapture(root, 'scroll', (event) => this.#scroll(event), signal);
  }

  #scroll(event: Event): void {
    const context = this.#context;
    const { target } = event;
    const element = isElement(target) ? target : (target as Document).scrollingElement;
    if (!element || context.suspendedBy.has('paused') || isOwnEvent(event) || isTextField(element)) return;
    const isPage = target !== element && context.tabs.includes(element.ownerDocument.defaultView ?? undefined);
    const known = this.#scrolled.get(element) ?? {
      elementTarget: isPage ? undefined : context.targetOf(element),
      byPerson: false,
      changed: new Set(),
    };
    this.#scrolled.set(element, {
      ...known,
      at: Date.now(),
      byPerson: known.byPerson || Date.now() - this.#gestureAt < 500,
    });
  }

  mutations(records: readonly MutationRecord[]): void {
    if (this.#context.eventInTask) return;
    for (const { at, changed } of this.#scrolled.values()) {
      if (Date.now() - at > REACTION_MS || changed.size > MAX_CHANGES) continue;
      for (const { type, target, addedNodes, attributeName } of records) {
        if (type === 'characterData') changed.add(target.parentNode ?? target);
        else if (attributeName === 'disabled' || attributeName === 'hidden') changed.add(target);
        for (const node of addedNodes) changed.add(isElement(node) ? node : target);
      }
    }
  }

  #addScrollsFor(next: Element | undefined): void {
    const scrolled = [...this.#scrolled];
    this.#scrolled.clear();
    for (const [element, { elementTarget, byPerson, changed }] of scrolled) {
      if (!element.isConnected || !element.ownerDocument.defaultView) continue;
      const inside = [...changed]
        .filter(isElement)
        .filter((node) => node.isConnected && composedContains(element, node));
      // A recycled row changes its text, and the button beside that text is what gets pressed.
      const broughtNext =
        !!next &&
        composedContains(element, next) &&
        inside.some((node) => composedContains(elementTarget ? (node.parentElement ?? node) : node, next));
      if (!broughtNext && !(byPerson && (elementTarget ? changed.size : inside.length))) continue;
      this.#context.add(
        'scroll',
        { x: Math.round(element.scrollLeft), y: Math.round(element.scrollTop), target: elementTarget?.target },
        elementTarget,
      );
    }
  }
}
