import { requireInlineStyles } from '../../sdk/observe/capture/style-policy.js';
import { loadPart } from '../../sdk/runtime/assets.js';
import { readCapture } from '../../sdk/store/captures.js';
import { decideHeals, listHeals, takeBackHeals } from '../../sdk/store/heals.js';
import { recordedCapturePoint } from '../../sdk/store/recordings.js';
import { readRun } from '../../sdk/store/runs.js';
import { setScreenshotsApproved } from '../../sdk/store/screenshots.js';
import type { RunSource } from './run-source.js';

export const storedRuns: RunSource = {
  captureOf: readCapture,

  async replayer() {
    await requireInlineStyles();
    return (await loadPart<typeof import('./player.lazy.js')>('player')).Replayer;
  },

  /** In that run if it is still kept, else in the flow's recording. */
  async earlierScene(flowId, stepId, runId) {
    const inRun = runId && (await readRun(runId))?.run.steps.find((step) => step.stepId === stepId)?.picture;
    if (inRun) return { ...inRun, ownerId: runId };
    const recorded = await recordedCapturePoint(flowId, stepId.slice(stepId.lastIndexOf('/') + 1));
    return recorded && { ...recorded, ownerId: flowId };
  },

  heals: (list) => (list === 'waiting' ? listHeals('waiting') : listHeals('approved', 'auto-accepted', 'rejected')),
  decisions: { decideHeals, takeBackHeals, setScreenshotsApproved },
};
