/** The tag of Heal's own toolbar and overlays, which are never part of the app. */
export const OWN_TAG = 'heal-ui';

export type AppWindow = Window & typeof globalThis;

export const isElement = (node: unknown): node is Element => (node as Node | null)?.nodeType === 1;

const isShadowRoot = (node: unknown): node is ShadowRoot =>
  (node as Node | null)?.nodeType === 11 && 'host' in (node as Node);

/** Throws for an element whose page has been unloaded. */
export function windowOf(node: Node): AppWindow {
  const window = (node.ownerDocument ?? (node as Document)).defaultView;
  if (!window) throw new Error('The page has gone.');
  return window;
}

export const styleOf = (element: Element): CSSStyleDeclaration => getComputedStyle(element);

/** The parent as rendered: through slots and out of shadow roots. */
export function composedParent(node: Node): Element | undefined {
  const parent = (node as Element).assignedSlot ?? node.parentNode;
  if (isShadowRoot(parent)) return parent.host;
  return isElement(parent) ? parent : undefined;
}

/** The element itself, then its ancestors as rendered. */
export function lineage(element: Element): Element[] {
  const line = [];
  for (let node: Element | undefined = element; node; node = composedParent(node)) line.push(node);
  return line;
}

export function composedContains(outer: Element, inner: Node): boolean {
  for (let node: Node | undefined = inner; node; node = composedParent(node)) if (node === outer) return true;
  return false;
}

export const composedClosest = (element: Element, selector: string): Element | undefined =>
  lineage(element).find((node) => node.matches(selector));

/** Every element below `root`, through open shadow roots, without Heal's own. */
export function* deepElements(root: ParentNode): Generator<Element> {
  if (isElement(root) && root.shadowRoot) yield* deepElements(root.shadowRoot);
  for (const element of root.querySelectorAll('*')) {
    if (element.localName === OWN_TAG) continue;
    yield element;
    if (element.shadowRoot) yield* deepElements(element.shadowRoot);
  }
}

/** The focused element, through open shadow roots. */
export function deepActiveElement(document: Document): Element | undefined {
  let active = document.activeElement;
  while (active?.shadowRoot?.activeElement) active = active.shadowRoot.activeElement;
  return active ?? undefined;
}

/** The innermost element that an event was aimed at. */
export const eventElement = (event: Event): Element | undefined => event.composedPath().find(isElement);

export const isOwnElement = (node: unknown): boolean => isElement(node) && node.localName === OWN_TAG;

export const isOwnEvent = (event: Event): boolean => event.composedPath().some(isOwnElement);
