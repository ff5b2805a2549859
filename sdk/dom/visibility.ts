import { lineage, styleOf } from './composed.js';

/** The element's box; for one without a box of its own (`display: contents`), that of its content. */
export function boxOf(element: Element): DOMRect {
  const box = element.getBoundingClientRect();
  if (box.width || box.height || styleOf(element).display !== 'contents') return box;
  const range = element.ownerDocument.createRange();
  range.selectNodeContents(element);
  return range.getBoundingClientRect();
}

/** Rendered with some area. A transparent element counts, since people can press it. */
export function isVisible(element: Element): boolean {
  if (!element.isConnected) return false;
  const hasBox = element.checkVisibility({ visibilityProperty: true, checkVisibilityCSS: true });
  if (!hasBox && styleOf(element).display !== 'contents') return false;
  const { width, height } = boxOf(element);
  return width > 0 && height > 0;
}

/** Whether a person can see it: visible, not faded out, and not inside something that is folded shut. */
export function isShown(element: Element): boolean {
  if (!isVisible(element)) return false;
  let escapesClipping = false;
  for (const node of lineage(element).slice(0, -2)) {
    const style = styleOf(node);
    // Styled checkboxes and file inputs are transparent on purpose.
    if (style.opacity === '0' && node.localName !== 'input') return false;
    const clips = node !== element && style.overflow !== 'visible' && !['contents', 'inline'].includes(style.display);
    if (clips && !escapesClipping && (node.clientHeight === 0 || node.clientWidth === 0)) return false;
    escapesClipping ||= style.position === 'fixed';
  }
  return true;
}

/** Undefined for a selector that is not valid. */
export function countVisible(within: Element, selector: string): number | undefined {
  try {
    return [...within.querySelectorAll(selector)].filter(isVisible).length;
  } catch {
    return undefined;
  }
}
