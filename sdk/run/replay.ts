import { absoluteUrl } from '../model/url.js';
import type { Flow } from '../model/flow.js';
import type { Run } from '../model/run.js';
import { folderOf } from '../frame-stage/app-data/cookies.js';
import { FrameStage, type FrameStageOptions } from '../frame-stage/frame-stage.js';
import { withIsolation } from './app-data.js';
import { runFlow, type RunOptions } from './executor.js';
import { secretsOf, signInProblem, type NeededFlow } from './sign-in.js';

export interface ReplayOptions extends Omit<RunOptions, 'baseUrl'>, Omit<FrameStageOptions, 'isolation'> {
  /** By default this page's origin. */
  baseUrl?: string;
  /** These run first, on the same storage and cookies. */
  needed?: readonly NeededFlow[];
  /** Runs after the last step, while the app still has the replay's storage: the place to record more steps. */
  beforeRestore?(stage: FrameStage, run: Run): Promise<void>;
}

const MAX_TABS = 8;
const HTTP_ONLY_NOTE = "The app's storage was reset, except for HttpOnly cookies, which no script can read or clear.";

function startFolder({ steps }: Flow, baseUrl: string): string {
  const url = steps.find(({ command }) => command === 'goto')?.args.url;
  return typeof url === 'string' && URL.canParse(url, baseUrl) && !url.startsWith('about:')
    ? folderOf(absoluteUrl(url, baseUrl))
    : '/';
}

/** Replays a flow in this page. The app stays on show until `stage.close()`. */
export async function replayInBrowser(flow: Flow, options: ReplayOptions): Promise<{ run: Run; stage: FrameStage }> {
  const baseUrl = options.baseUrl ?? location.origin;
  const { needed = [], settings, signal } = options;
  const frames = 1 + Math.min(MAX_TABS, flow.steps.filter(({ command }) => /Tab$/.test(command)).length);
  const needs = { folder: startFolder(flow, baseUrl), container: options.container, frames };
  return withIsolation(needed[0]?.flow ?? flow, needs, async (isolation, wasReset) => {
    const stage = new FrameStage({ ...options, isolation });
    // A window would outlive this page, and load its next page with the user's storage.
    addEventListener('pagehide', () => void stage.close(), { signal: isolation.closed });
    try {
      const notes = [
        ...(options.notes ?? []),
        ...(wasReset && !needed.length ? [HTTP_ONLY_NOTE] : []),
        ...isolation.notes,
      ];
      let { blocker } = options;
      for (const { flow, variables } of needed)
        blocker ??= signInProblem(await runFlow(flow, stage, { baseUrl, variables, settings, signal }));
      const tokens = [...(options.tokens ?? []), ...secretsOf(needed)];
      const run = await runFlow(flow, stage, { ...options, baseUrl, notes, blocker, tokens });
      stage.release();
      await options.beforeRestore?.(stage, run);
      return { run, stage };
    } catch (error) {
      await stage.close();
      throw error;
    }
  });
}
