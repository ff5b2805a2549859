import { absoluteAddress } from '../model/address.js';
import type { Flow } from '../model/flow.js';
import type { Run } from '../model/run.js';
import { folderOf } from '../stage/app-data/cookies.js';
import { StorageDetacher } from '../stage/app-data/detach.js';
import { BrowserStage, type BrowserStageOptions } from '../stage/browser-stage.js';
import { withAppData } from './app-data.js';
import { runFlow, type RunOptions } from './executor.js';

export interface ReplayOptions extends Omit<RunOptions, 'baseUrl'>, BrowserStageOptions {
  /** By default this page's origin. */
  baseUrl?: string;
  /** Runs after the last step, while the app still has the replay's storage: the place to record more steps. */
  beforeRestore?(stage: BrowserStage, run: Run): Promise<void>;
}

const HTTP_ONLY_NOTE = "The app's storage was reset, except for HttpOnly cookies, which no script can read or clear.";

function startFolder({ steps }: Flow, baseUrl: string): string {
  const address = steps.find(({ command }) => command === 'goto')?.args.url;
  return typeof address === 'string' && URL.canParse(address, baseUrl) && !address.startsWith('about:')
    ? folderOf(absoluteAddress(address, baseUrl))
    : '/';
}

/** Replays a flow in this page. The app stays on show until `stage.close()`. */
export async function replayInBrowser(flow: Flow, options: ReplayOptions): Promise<{ run: Run; stage: BrowserStage }> {
  const baseUrl = options.baseUrl ?? location.origin;
  const detacher = new StorageDetacher();
  const stage = new BrowserStage({ ...options, watchers: [detacher, ...(options.watchers ?? [])] });
  let run: Run | undefined;
  try {
    return await withAppData(flow, startFolder(flow, baseUrl), async (wasReset) => {
      try {
        run = await runFlow(flow, stage, { ...options, baseUrl, notes: wasReset ? [HTTP_ONLY_NOTE] : [] });
        stage.release();
        await options.beforeRestore?.(stage, run);
        return { run, stage };
      } finally {
        detacher.detach();
      }
    });
  } catch (error) {
    // The verdict stands even if the user's data is slow to come back.
    if (run && error instanceof Error) return { run: { ...run, notes: [...run.notes, error.message] }, stage };
    await stage.close();
    throw error;
  }
}
