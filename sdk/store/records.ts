import type { AiSpend, FlowAi } from '../model/ai.js';
import type { AttemptLabels } from '../model/attempts.js';
import type { Flow } from '../model/flow.js';
import type { FailureClass, Verdict } from '../model/run-verdict.js';
import type { Heal } from '../model/run.js';

/** How one go at a flow ended, over all its data rows and retries. */
export interface FlowResult {
  runId: string;
  outcome: Verdict;
  at: number;
  /** It failed, and then passed on a retry. */
  flaky: boolean;
}

/** A flow's file in the linked folder, when the two last agreed. */
export interface LinkedFile {
  name: string;
  revision: number;
  /** Its time of change and its size. */
  stamp: string;
}

export interface FlowHead {
  id: string;
  name: string;
  tags: string[];
  suite?: string;
  quarantined: boolean;
  stepCount: number;
  rowCount: number;
  components: { id: string; name: string }[];
  updatedAt: number;
  /** Goes up with each change, so that a tab can tell that another has been there first. */
  revision: number;
  /** The revision that was last written to a file or read from one. */
  filedRevision?: number;
  file?: LinkedFile;
  /** The scripts in the flow that the user has agreed to run. */
  trustedScripts?: string[];
  ai?: FlowAi;
  /** Newest first. */
  results: FlowResult[];
}

export interface TrashedFlow {
  flow: Flow;
  head: FlowHead;
  waiting: HealRecord[];
  deletedAt: number;
}

/** What sets one run of a flow apart from the others. */
export interface RunLabels extends AttemptLabels {
  environment?: string;
  quarantined?: boolean;
}

export interface RunHead extends RunLabels, AiSpend {
  id: string;
  flowId: string;
  flowName: string;
  outcome: Verdict;
  startedAt: number;
  duration: number;
  stepCount: number;
  stepsDone: number;
  heals: number;
  warnings: number;
  failure?: { class: FailureClass; what: string };
}

export interface DayTotals extends AiSpend {
  passed: number;
  healed: number;
  failed: number;
}

export interface HealRecord {
  id: string;
  status: 'waiting' | 'approved' | 'auto-accepted' | 'rejected';
  /** When it was proposed, or decided. */
  at: number;
  flowId: string;
  flowName: string;
  runId: string;
  stepNumber: number;
  stepDescription: string;
  heal: Heal;
  /** The last run that passed with no heal. It shows the element as it was. */
  earlierRunId?: string;
}

/** PNG files of a step that has no baseline or differs from it. */
export interface Screenshot {
  flowId: string;
  baselineKey: string;
  after: Blob;
  before?: Blob;
  diff?: Blob;
  approved?: boolean;
}
