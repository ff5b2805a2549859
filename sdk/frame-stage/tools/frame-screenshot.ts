import { framesAround, outOfFrame } from '../../dom/frames.js';
import { toBase64 } from '../../util/base64.js';
import { loadPart } from '../../runtime/assets.js';
import type { MaskingRules } from '../../dom/masking.js';
import { secretElements } from '../../observe/capture/secret-elements.js';
import { requireInlineStyles } from '../../observe/capture/style-policy.js';
import { orFail } from '../../injected/page-failure.js';
import { elementViewFunctions, pageViewFunctions } from '../../injected/view-functions.js';
import { screenshotArea, type Area } from '../../stage/tools/screenshot-area.js';
import type { Screenshot, ScreenshotOptions } from '../../stage/tools/stage-tools.js';

/** The part of `heal-visual.js` that this needs. */
export interface ScreenshotRenderer {
  paint(
    view: Window,
    options: { area: Area; scale: number; masked: readonly Element[]; mimeType: string; quality: number | undefined },
  ): Promise<Blob>;
}

export async function frameScreenshot(
  view: Window,
  options: ScreenshotOptions,
  masking: MaskingRules,
  of?: Element,
): Promise<Screenshot> {
  await requireInlineStyles();
  const { paint } = await loadPart<ScreenshotRenderer>('visual');
  const corners =
    of && elementViewFunctions.corners(of).map((point) => framesAround(of, view).reduceRight(outOfFrame, point));
  const scale = options.scale === 'device' ? view.devicePixelRatio : 1;
  const { area, cut } = screenshotArea(pageViewFunctions.extent(view), { ...options, corners, scale });
  // snapdom draws a frame apart from its page, so a frame with a secret is left out whole.
  const masked = [...secretElements(view.document, masking)].map(
    (element) => framesAround(element, view)[0] ?? element,
  );
  const [mimeType, quality] = [`image/${options.type}`, options.quality && options.quality / 100];
  const next = "If the site's content security policy forbids data: images, use the Playwright stage.";
  return orFail({ code: 'capability-missing', what: 'Could not draw the page.', next }, async () => {
    const file = await paint(view, { area, scale, masked, mimeType, quality });
    if (file.type !== mimeType) throw new Error(`This browser writes no ${options.type} files.`);
    return { base64: toBase64(new Uint8Array(await file.arrayBuffer())), cut };
  });
}
