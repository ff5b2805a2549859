import type * as Visual from '../../sdk/checks/visual.lazy.js';
import { loadPart } from '../../sdk/runtime/assets.js';
import { dataUrl } from '../app/files.js';
import { withScene, type Scene } from './capture-view.js';

const OUTLINES = { used: '#e8990c', failed: '#e0434a' };

/** The scene as a `data:` URL, with its element outlined. It takes about a second. */
export async function drawScene(scene: Scene, mark: keyof typeof OUTLINES = 'used'): Promise<string> {
  const file = await withScene(scene, async (page, target) => {
    target?.style.setProperty('outline', `3px solid ${OUTLINES[mark]}`, 'important');
    target?.style.setProperty('outline-offset', '2px', 'important');
    return (await loadPart<typeof Visual>('visual')).screenshot(page);
  });
  return dataUrl(file);
}
