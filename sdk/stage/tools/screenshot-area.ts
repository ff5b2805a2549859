import type { Point } from '../../dom/frames.js';
import type { Viewport } from '../../model/flow.js';
import { HealError } from '../../model/problem.js';
import { MAX_SCREENSHOT_SIDE, type ScreenshotOptions } from './stage-tools.js';

export type Area = Point & Viewport;

/** What a screenshot shows, in the page's CSS pixels. `corners` are an element's, in the viewport. */
export function screenshotArea(
  { view, page }: { view: Area; page: Viewport },
  {
    fullPage,
    maxSide = MAX_SCREENSHOT_SIDE,
    corners,
    scale,
  }: Pick<ScreenshotOptions, 'fullPage' | 'maxSide'> & { corners?: Point[] | undefined; scale: number },
): { area: Area; cut: boolean } {
  let wanted = fullPage ? { x: 0, y: 0, ...page } : view;
  const [from, to] = corners ?? [];
  if (from && to) {
    const [x, y] = [Math.max(0, Math.floor(view.x + from.x)), Math.max(0, Math.floor(view.y + from.y))];
    const [right, bottom] = [Math.min(page.width, view.x + to.x), Math.min(page.height, view.y + to.y)];
    wanted = { x, y, width: Math.ceil(right - x), height: Math.ceil(bottom - y) };
  }
  if (wanted.width < 1 || wanted.height < 1) {
    const [what, why] = ['Could not take the screenshot.', 'The element lies outside the page.'];
    throw new HealError({ code: 'target-not-actionable', what, why, next: 'Bring it into view first.' });
  }
  const longest = Math.floor(maxSide / scale);
  return {
    area: { ...wanted, width: Math.min(longest, wanted.width), height: Math.min(longest, wanted.height) },
    cut: Math.max(wanted.width, wanted.height) > longest,
  };
}
