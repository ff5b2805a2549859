import { assetUrl } from '../runtime/assets.js';
import type { FrameStage } from '../frame-stage/frame-stage.js';
import type { Stage } from '../stage/stage.js';

const LOAD_TIMEOUT_MS = 20_000;

/** axe-core judges the window that it runs in, so it has to be a script of the app's page. */
export function loadAxe(stage: Stage): Promise<void> {
  return new Promise((resolve, reject) => {
    const src = assetUrl('heal-axe.js');
    const fail = (): void => reject(new Error('heal-axe.js could not be loaded into the page.'));
    if (!src) return fail();
    const page = (stage as FrameStage).window.document;
    const script = Object.assign(page.createElement('script'), { type: 'module', src, onload: resolve, onerror: fail });
    page.head.append(script);
    script.remove();
    setTimeout(fail, LOAD_TIMEOUT_MS);
  });
}
