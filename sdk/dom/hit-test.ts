import { isElement, OWN_TAG } from './composed.js';
import type { Point } from './frames.js';

/** The browser aims events on bare text in a host at the slot that shows it, which `elementFromPoint` never returns. */
function slotOfTextAt(host: Element, { x, y }: Point): Element | undefined {
  const range = host.ownerDocument.createRange();
  for (const node of host.childNodes) {
    const slot = (node as Text).assignedSlot;
    if (isElement(node) || !slot) continue;
    range.selectNode(node);
    for (const box of range.getClientRects()) {
      if (x >= box.left && x <= box.right && y >= box.top && y <= box.bottom) return slot;
    }
  }
  return undefined;
}

/** The element that a real pointer would hit, through open shadow roots and past Heal's own overlays. */
export function elementAt(document: Document, point: Point): Element | undefined {
  let hit = document.elementFromPoint(point.x, point.y) ?? undefined;
  if (hit?.localName === OWN_TAG) {
    hit = document.elementsFromPoint(point.x, point.y).find((element) => element.localName !== OWN_TAG);
  }
  while (hit?.shadowRoot) {
    const inner = hit.shadowRoot.elementFromPoint(point.x, point.y);
    if (!inner || inner === hit) return slotOfTextAt(hit, point) ?? hit;
    hit = inner;
  }
  return hit;
}
