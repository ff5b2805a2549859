import { join } from 'node:path';
import { keepOutOfGit } from '../git-ignore.js';
import { freePath, writeOutput } from '../output-files.js';
import type { PlaywrightStage } from '../playwright-stage/playwright-stage.js';

/** Saves a screenshot and the DOM of a page where something failed, under the names that LLM-Web-Pilot reports them by. */
export async function keepEvidence(
  stage: PlaywrightStage | undefined,
  folder: string,
  stem: string,
): Promise<{ screenshot?: string; html_dump?: string }> {
  if (!stage) return {};
  const save = async (ending: string, content: Promise<string | Buffer>): Promise<string> => {
    const [made, path] = [await content, await freePath(join(folder, stem + ending))];
    keepOutOfGit(path);
    return writeOutput(path, made);
  };
  // A page that has crashed gives neither, and the failure itself matters more.
  const marked = stage.lastFound;
  const screenshot = await save('.png', stage.screenshot({ marked })).catch(() => undefined);
  return { screenshot, html_dump: await save('.html', stage.dump({ marked })).catch(() => undefined) };
}
