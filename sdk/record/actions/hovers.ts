import { RECORDER_TRAITS } from '../../commands/recorder-traits.static.js';
import { composedContains, isElement, lineage, styleOf, windowOf, type AppWindow } from '../../dom/composed.js';
import { elementAt } from '../../dom/hit-test.js';
import { hoverRules } from '../../dom/hover-rules.js';
import { boxOf, isVisible } from '../../dom/visibility.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import { pressTarget } from '../naming/press-target.js';
import type { RecorderContext } from '../context.js';

/** The pointer's stay on one element. */
interface Visit {
  element: Element;
  at: number;
  /** False where the page came under a pointer at rest. */
  hasMoved: boolean;
  /** Elements nearby that were hidden when it arrived. */
  hidden: Set<Element>;
  /** What a script showed or added while it was there. */
  revealed: Set<Element>;
}

const MAX_VISITS = 60;
const MAX_INSPECTED = 400;
/** Menus and tooltips open within this time, and this close to what opens them. */
const MAX_DELAY_MS = 1500;
const MAX_DISTANCE_PX = 60;

const isHidden = (element: Element): boolean =>
  !element.checkVisibility({ visibilityProperty: true, opacityProperty: true });

/** The outermost hidden elements around `element`, and among the page's top-level ones, where portals live. */
function hiddenNear(element: Element): Set<Element> {
  const hidden = new Set<Element>();
  const queue = [...lineage(element).slice(0, 5), ...(element.ownerDocument.body?.children ?? [])];
  const seen = new Set(queue);
  for (const node of queue) {
    if (isHidden(node) && styleOf(node).display !== 'contents') hidden.add(node);
    else
      for (const child of (node.shadowRoot ?? node).children)
        if (seen.size < MAX_INSPECTED && !seen.has(child) && seen.add(child)) queue.push(child);
  }
  return hidden;
}

const placeOf = ({ screenX, screenY }: MouseEvent): string => `${screenX},${screenY}`;

function areClose(one: Element, other: Element): boolean {
  const [a, b] = [boxOf(one), boxOf(other)];
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) <= MAX_DISTANCE_PX;
}

/** What a dialog now covers did not open it by a hover. */
function isUncovered(element: Element): boolean {
  const { left, top, width, height } = boxOf(element);
  const hit = elementAt(element.ownerDocument, { x: left + width / 2, y: top + height / 2 });
  return (
    !hit ||
    lineage(element)
      .slice(0, 4)
      .some((node) => node.localName !== 'body' && composedContains(node, hit))
  );
}

function fillsPage(element: Element): boolean {
  const { width, height } = boxOf(element);
  const { innerWidth, innerHeight } = windowOf(element);
  return element.matches('html, body') || width * height > (innerWidth * innerHeight) / 2;
}

/** A hover adds to what is there. A container across the page that has nothing else was filled by the app. */
function wasDrawnAnew({ element, revealed }: Visit): boolean {
  const isNew = (node: Node): boolean =>
    isElement(node) ? revealed.has(node) || !isVisible(node) : !node.textContent?.trim();
  return boxOf(element).width > 0.9 * windowOf(element).innerWidth && [...element.childNodes].every(isNew);
}

function matches(element: Element, selector: string): boolean {
  try {
    return element.matches(selector);
  } catch {
    return false;
  }
}

/** The innermost element of `line` that a style rule shows because something else is hovered. */
function shownByStyle(line: Element[]): Element | undefined {
  return line.find((node) =>
    hoverRules(node.getRootNode() as Document).some(({ selector, shows }) => {
      const otherIsHovered = /:hover[^,]*[\s>+~][^\s,]/.test(selector);
      return shows && otherIsHovered && matches(node, selector);
    }),
  );
}

/** Records a hover only where it revealed what is used next. */
export class Hovers implements PageWatcher {
  readonly #context: RecorderContext;
  #visits: Visit[] = [];
  #pressedAt = '';

  constructor(context: RecorderContext) {
    this.#context = context;
    context.prerequisites.push(
      (element, command) => element && RECORDER_TRAITS[command]?.needsHovers && this.#addHoversFor(element),
    );
  }

  document(window: AppWindow, signal: AbortSignal): void {
    const arrive = (event: PointerEvent, element: Element): void => {
      // The browser also sends this when the page changes under a pointer that rests where it clicked.
      if (event.buttons || placeOf(event) === this.#pressedAt) return;
      this.#context.endInputTask();
      this.#noteShown();
      this.#visits = [
        ...this.#visits.slice(-MAX_VISITS),
        { element, at: Date.now(), hasMoved: false, hidden: hiddenNear(element), revealed: new Set() },
      ];
    };
    this.#context.listen(window, 'pointerover', arrive, signal);
    this.#context.listen(
      window,
      'pointermove',
      () => Object.assign(this.#visits.at(-1) ?? {}, { hasMoved: true }),
      signal,
    );
    this.#context.listen(window, 'pointerup', (event) => (this.#pressedAt = placeOf(event)), signal);
  }

  /** The visit that is the likely cause of what appears now. */
  get #cause(): Visit | undefined {
    const visit = this.#visits.at(-1);
    const { sinceLastInput, eventInTask } = this.#context;
    const age = Date.now() - (visit?.at ?? 0);
    const isLoading = visit?.element.ownerDocument.readyState === 'loading';
    return eventInTask || isLoading || age > sinceLastInput || age > MAX_DELAY_MS ? undefined : visit;
  }

  mutations(records: readonly MutationRecord[]): void {
    const visit = this.#cause;
    if (!visit) return;
    for (const { addedNodes } of records.slice(0, 50))
      for (const node of addedNodes) if (isElement(node)) visit.revealed.add(node);
    this.#noteShown();
  }

  #noteShown(): void {
    const visit = this.#cause;
    for (const element of visit?.hidden ?? [])
      if (isVisible(element) && !isHidden(element)) visit?.revealed.add(element);
  }

  /** The element whose hover revealed `element`, among the first `count` visits. */
  #revealer(element: Element, count: number): number {
    const line = lineage(element);
    const visits = this.#visits.slice(0, count);
    const byScript = visits.findLastIndex(({ element: hovered, revealed }) => {
      const shown = line.find((node) => revealed.has(node));
      if (!shown || composedContains(shown, hovered)) return false;
      // Content that arrives from the server while the pointer rests somewhere is neither near it nor floating.
      const near = lineage(hovered)
        .slice(0, 4)
        .some((node) => node.localName !== 'body' && composedContains(node, shown));
      const floating = line
        .slice(0, line.indexOf(shown) + 2)
        .filter((node) => /absolute|fixed/.test(styleOf(node).position));
      return near || (floating.some((node) => areClose(node, hovered)) && isUncovered(hovered));
    });
    const styled = shownByStyle(line);
    const byStyle = styled ? visits.findLastIndex((visit) => !composedContains(styled, visit.element)) : -1;
    return Math.max(byScript, byStyle);
  }

  #addHoversFor(element: Element): void {
    const context = this.#context;
    const since = context.lastAction?.at ?? 0;
    const needed: Element[] = [];
    for (let index = this.#revealer(element, this.#visits.length); index >= 0;) {
      const visit = this.#visits[index];
      if (!visit || visit.at < since) break;
      // The pointer cannot help being over what holds the whole page.
      if (visit.hasMoved && isVisible(visit.element) && !fillsPage(visit.element) && !wasDrawnAnew(visit))
        needed.unshift(pressTarget(visit.element));
      index = this.#revealer(visit.element, index);
    }
    for (const hovered of new Set(needed)) {
      if (composedContains(hovered, element) && hovered === pressTarget(element)) continue;
      const elementTarget = context.targetOf(hovered);
      context.add('hover', { optional: true, target: elementTarget.target }, elementTarget);
    }
  }
}
