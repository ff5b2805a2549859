import { loadAxe } from '../../sdk/checks/load-axe.js';
import type { CheckTools } from '../../sdk/checks/step-checks.js';
import { visualDifference } from '../../sdk/checks/visual.js';
import type { CheckSettings } from '../../sdk/model/preferences.js';
import type * as Visual from '../../sdk/checks/visual.lazy.js';
import type { Step } from '../../sdk/model/step.js';
import { assetUrl, loadPart } from '../../sdk/runtime/assets.js';
import type { FrameStage } from '../../sdk/frame-stage/frame-stage.js';
import { maskedElements } from '../../sdk/injected/check-functions.js';
import type { Stage } from '../../sdk/stage/stage.js';
import type { RunLabels } from '../../sdk/store/records.js';
import { baselineKey, readBaseline, saveScreenshot } from '../../sdk/store/screenshots.js';
import { requireInlineStyles } from '../../sdk/observe/capture/style-policy.js';
import type { Flow } from '../../sdk/model/flow.js';
import type { Variables } from '../../sdk/model/variables.js';

const windowOf = (stage: Stage): Window => (stage as FrameStage).window;

/** What the checks need in the runner page. Nothing heavy is loaded before a check asks for it. */
export function browserCheckTools(
  { flow, variables }: { flow: Flow; variables: Variables },
  runId: string,
  labels: RunLabels,
  settings: CheckSettings,
): CheckTools {
  const part = (): Promise<typeof Visual> => loadPart<typeof Visual>('visual');
  const keyOf = (step: Step): string => baselineKey(step.id, labels.environmentId ?? '', labels.row);
  const secrets = flow.secrets.flatMap((name) => variables[name] ?? []);
  return {
    loadAxe,
    visual: visualDifference<Blob>(
      {
        async screenshot(stage, masks) {
          await requireInlineStyles();
          const { screenshot } = await part();
          return screenshot(windowOf(stage), maskedElements(windowOf(stage), masks, secrets));
        },
        baseline: (step) => readBaseline(flow.id, keyOf(step)),
        compare: async (before, after) => (await part()).compare(before, after, assetUrl('heal-diff-worker.js')),
        keep: (step, files) => saveScreenshot(runId, step.id, { flowId: flow.id, baselineKey: keyOf(step), ...files }),
      },
      settings,
    ),
  };
}
