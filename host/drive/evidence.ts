import { join } from 'node:path';
import { shownPath, writeWhole } from '../files.js';
import type { PlaywrightStage } from '../stage/playwright-stage.js';

/** Saves a picture and the DOM of a page where something failed, under the names that LLM-Web-Pilot reports them by. */
export async function keepEvidence(
  stage: PlaywrightStage | undefined,
  folder: string,
  stem: string,
): Promise<{ screenshot?: string; html_dump?: string }> {
  if (!stage) return {};
  const save = async (ending: string, content: Promise<string | Buffer>): Promise<string> => {
    const path = join(folder, stem + ending);
    await writeWhole(path, await content);
    return shownPath(path);
  };
  // A page that has crashed gives neither, and the failure itself matters more.
  const marked = stage.lastFound;
  const screenshot = await save('.png', stage.screenshot({ marked })).catch(() => undefined);
  return { screenshot, html_dump: await save('.html', stage.dump({ marked })).catch(() => undefined) };
}
