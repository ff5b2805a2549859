import type * as Visual from '../../sdk/checks/visual.lazy.js';
import { loadPart } from '../../sdk/runtime/assets.js';
import { dataUrl } from '../app/files.js';
import { withScene } from './capture-view.js';
import type { Scene } from './run-source.js';
import { storedRuns } from './stored-runs.js';

/** The scene as a `data:` URL, with its element outlined. It takes about a second. */
export async function drawScene(scene: Scene): Promise<string> {
  const file = await withScene(storedRuns, scene, async (page, target) => {
    target?.style.setProperty('outline', '3px solid #e8990c', 'important');
    target?.style.setProperty('outline-offset', '2px', 'important');
    return (await loadPart<typeof Visual>('visual')).screenshot(page);
  });
  return dataUrl(file);
}
