import { deepElements, lineage, styleOf } from '../dom/composed.js';
import { documentOf, isFrame } from '../dom/frames.js';

export const NO_CONTENT =
  'script, style, textarea, select, [role=tooltip], [contenteditable]:not([contenteditable=false])';

/** One run of text. */
export interface Piece {
  text: string;
  holder: Element;
}

/** The page, its open shadow roots and its same-origin frames. */
export function rootsOf(document: Document): (Document | ShadowRoot)[] {
  const roots: (Document | ShadowRoot)[] = [document];
  for (const element of deepElements(document)) {
    const inner = isFrame(element) && element.checkVisibility() && documentOf(element.contentWindow);
    if (element.shadowRoot) roots.push(element.shadowRoot);
    else if (inner) roots.push(...rootsOf(inner));
  }
  return roots;
}

export function piecesIn(root: Node): Piece[] {
  const pieces = [];
  const walker = (root.ownerDocument ?? (root as Document)).createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode as Text;
    const holder = node.parentElement ?? (root as ShadowRoot).host;
    if (node.previousSibling?.nodeType !== 3 && /\S/.test(node.wholeText))
      pieces.push({ text: node.wholeText, holder });
  }
  return pieces;
}

export function isOnShow({ holder }: Piece): boolean {
  if (holder.checkVisibility({ visibilityProperty: true })) return true;
  const box =
    styleOf(holder).display === 'contents' && lineage(holder).find((node) => styleOf(node).display !== 'contents');
  return !!box && box.checkVisibility({ visibilityProperty: true });
}
