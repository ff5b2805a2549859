import type { CheckTools } from '../../sdk/checks/step-checks.js';
import type * as Visual from '../../sdk/checks/visual.lazy.js';
import type { Step } from '../../sdk/model/step.js';
import { assetUrl, loadPart } from '../../sdk/stage/assets.js';
import type { BrowserStage } from '../../sdk/stage/browser-stage.js';
import { maskedElements } from '../../sdk/stage/page/check-functions.js';
import type { Stage } from '../../sdk/stage/stage.js';
import type { RunLabels } from '../../sdk/store/records.js';
import { readBaseline, saveShot } from '../../sdk/store/shots.js';
import { requireInlineStyles } from '../../sdk/stage/capture/style-policy.js';
import type { Job } from './run-setup.js';

const LOAD_LIMIT = 20_000;

const windowOf = (stage: Stage): Window => (stage as BrowserStage).window;

/** axe-core judges the window that it runs in, so it has to be a script of the app's page. */
function loadAxe(stage: Stage): Promise<void> {
  return new Promise((resolve, reject) => {
    const src = assetUrl('heal-axe.js');
    const fail = (): void => reject(new Error('heal-axe.js could not be loaded into the page.'));
    if (!src) return fail();
    const page = windowOf(stage).document;
    const script = Object.assign(page.createElement('script'), { type: 'module', src, onload: resolve, onerror: fail });
    page.head.append(script);
    script.remove();
    setTimeout(fail, LOAD_LIMIT);
  });
}

/** What the checks need in the runner page. Nothing heavy is loaded before a check asks for it. */
export function browserCheckTools({ flow, variables }: Job, runId: string, labels: RunLabels): CheckTools<Blob> {
  const part = (): Promise<typeof Visual> => loadPart<typeof Visual>('visual');
  const baselineKey = (step: Step): string => JSON.stringify([step.id, labels.environment ?? '', labels.row ?? 0]);
  const secrets = flow.secrets.flatMap((name) => variables[name] ?? []);
  return {
    loadAxe,
    visual: {
      async screenshot(stage, masks) {
        await requireInlineStyles();
        const { screenshot } = await part();
        return screenshot(windowOf(stage), maskedElements(windowOf(stage), masks, secrets));
      },
      baseline: (step) => readBaseline(flow.id, baselineKey(step)),
      compare: async (before, after) => (await part()).compare(before, after, assetUrl('heal-diff-worker.js')),
      keep: (step, files) => saveShot(runId, step.id, { flowId: flow.id, baselineKey: baselineKey(step), ...files }),
    },
  };
}
