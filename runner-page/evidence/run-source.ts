import type { Replayer } from '@rrweb/replay';
import type { eventWithTime } from '@rrweb/types';
import type { CapturePoint, Run, RunEvent } from '../../sdk/model/run.js';
import type { HealRecord, Screenshot } from '../../sdk/store/records.js';

/** A capture, and the run or recording whose capture it points into. */
export interface Scene extends CapturePoint {
  ownerId: string;
}

export interface Report {
  run: Run;
  events: RunEvent[];
  /** By step id. */
  shots: Map<string, Pick<Screenshot, 'after' | 'before' | 'diff' | 'approved'>>;
  /** A run of the same flow that needed no heal. */
  earlierRunId?: string | undefined;
}

export type HealList = 'waiting' | 'decided';

export interface Decisions {
  decideHeals(
    ids: readonly string[],
    decision: 'approved' | 'rejected',
  ): Promise<{ decided: string[]; outdated: number }>;
  takeBackHeals(ids: readonly string[]): Promise<unknown>;
  setScreenshotsApproved(runId: string, stepIds: readonly string[], approved: boolean): Promise<unknown>;
}

/** Where the views get runs from: the browser's store, or the results inside a report. */
export interface RunSource {
  captureOf(ownerId: string): Promise<eventWithTime[]>;
  replayer(): Promise<typeof Replayer>;
  /** The step when it last worked unhealed. */
  earlierScene(flowId: string, stepId: string, runId: string | undefined): Promise<Scene | undefined>;
  heals(list: HealList): Promise<HealRecord[]>;
  /** Undefined where nothing can be changed. */
  decisions: Decisions | undefined;
}
