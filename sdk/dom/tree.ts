import { OWN_TAG } from './composed.js';

export type Root = Document | ShadowRoot;

const UNSHOWN = new Set([OWN_TAG, 'script', 'style', 'template', 'noscript', 'head', 'link', 'meta']);

/** Code, metadata, and our own toolbar and overlays. */
export const isForeign = (element: Element): boolean => UNSHOWN.has(element.localName);

export const rootOf = (element: Element): Root => element.getRootNode() as Root;

export const hostOf = (element: Element): Element | undefined => (element.getRootNode() as Partial<ShadowRoot>).host;

/** The parent as the page's author wrote it: slots are not followed. */
export function ownerOf(node: Node): Element | undefined {
  return node.parentElement ?? (node.parentNode as Partial<ShadowRoot> | null)?.host;
}

/** The app's elements in document order, each open shadow root after its host. */
export function appElements(root: Root, found: Element[] = []): Element[] {
  const walker = (root.ownerDocument ?? root).createTreeWalker(root, 1);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const element = node as Element;
    if (isForeign(element)) {
      while (walker.lastChild());
      continue;
    }
    found.push(element);
    if (element.shadowRoot) appElements(element.shadowRoot, found);
  }
  return found;
}

/** Visits what is rendered inside `node`, through shadow roots and slots, until `visit` returns true. */
export function someChild(node: Element, visit: (child: Node) => boolean): boolean {
  const assigned = node.localName === 'slot' ? (node as Partial<HTMLSlotElement>).assignedNodes?.() : undefined;
  if (assigned?.length) return assigned.some(visit);
  for (let child = (node.shadowRoot ?? node).firstChild; child; child = child.nextSibling) {
    if (visit(child)) return true;
  }
  return false;
}

/** Whether it takes part in the layout. Transparent and off-screen elements do. */
export function isRendered(element: Element): boolean {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  const parent = ownerOf(element);
  const boxless = element.ownerDocument.defaultView?.getComputedStyle(element).display === 'contents';
  return boxless && !!parent && isRendered(parent);
}
