import { isRendered, rootOf } from '../dom/tree.js';
import type { Looks } from '../model/fingerprint.js';
import { kindOf } from './kind.js';
import { hash } from './words.js';

const OFF_PAGE_PX = 5000;

export function glyphOf(element: Element): string {
  const view = element.ownerDocument.defaultView;
  for (const node of [element, element.firstElementChild]) {
    if (!node || !view) break;
    const { content } = view.getComputedStyle(node, '::before');
    if (/^"\S/.test(content) && content !== '""') return content;
    const { backgroundImage, backgroundPosition, maskImage } = view.getComputedStyle(node);
    const picture = [backgroundImage, maskImage].find((image) => image.startsWith('url'));
    if (picture) return picture.slice(0, 2000).replace(/^url\("(?!data:).*\//, '') + backgroundPosition;
  }
  return '';
}

/** Some libraries close a popup by moving it far out of the page. */
export function isOnPage(element: Element): boolean {
  const { right, bottom } = element.getBoundingClientRect();
  const { scrollX = 0, scrollY = 0 } = element.ownerDocument.defaultView ?? {};
  return isRendered(element) && Math.min(right + scrollX, bottom + scrollY) > -OFF_PAGE_PX;
}

export function readLooks(element: Element): Looks {
  const view = element.ownerDocument.defaultView;
  if (!view || !isRendered(element)) return {};
  const { left, top, width, height } = element.getBoundingClientRect();
  const glyph = glyphOf(element);
  return {
    // Adding zero turns -0, which JSON cannot hold, into 0.
    box: [left + view.scrollX, top + view.scrollY, width, height].map((length) => Math.round(length) + 0),
    glyph: glyph && hash(glyph),
    focused: rootOf(element).activeElement === element && kindOf(element) === 'text',
  };
}
