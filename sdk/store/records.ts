import type { AiSpend, FlowAi } from '../model/ai.js';
import type { AttemptLabels } from '../flow/attempts.js';
import type { Flow } from '../model/flow.js';
import type { FailureClass, Verdict } from '../model/run-verdict.js';
import type { VariableSource } from '../flow/run-values.js';
import type { RunSettings } from '../model/settings.js';
import type { Target } from '../model/target.js';
import type { Heal } from '../model/run.js';

/** How one go at a flow ended, over all its data rows and retries. */
export interface FlowResult {
  runId: string;
  outcome: Verdict;
  at: number;
  /** It failed, and then passed on a retry. */
  flaky: boolean;
  /** Empty for no environment. Unset until `assignEnvironments` has seen a result of an earlier release. */
  environmentId?: string;
}

/** A flow's file in the linked folder, when the two last agreed. */
export interface LinkedFile {
  /** Empty once the file has gone. */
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
  /** The last one that was an edit of this very flow, and did not follow from a run or another flow's edit. Unset: `revision`. */
  editedRevision?: number;
  /** The project whose folder it was last filed in, where Heal's server links one. */
  project?: string;
  /** The revision that was last written to a file or read from one. */
  filedRevision?: number;
  file?: LinkedFile;
  /** The scripts in the flow that the user has agreed to run. */
  trustedScripts?: string[];
  ai?: FlowAi;
  /** Newest first, of all environments. */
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
  /** Its name at that time. */
  environment?: string;
  /** Unset in a run of an earlier release, where the name is the id. */
  environmentId?: string;
  quarantined?: boolean;
  request?: RunRequest;
  sources?: [variable: string, VariableSource][];
}

/** What a run was started with, beyond the settings: enough to repeat it. */
export interface RunRequest {
  baseUrl?: string | undefined;
  settings?: Partial<RunSettings> | undefined;
  retries?: number | undefined;
  /** `recorded` answers the app from each flow's recorded traffic. */
  network?: 'live' | 'recorded' | undefined;
  /** The variables that a program gave. Their values may be secret, and are not kept. */
  given?: string[] | undefined;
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

export interface RunCounts {
  passed: number;
  healed: number;
  failed: number;
}

export interface DayTotals extends AiSpend, RunCounts {
  /** Parts of the totals. What is in none of them belongs to no environment. */
  parts?: (RunCounts & { flowId: string; environmentId: string })[];
}

export interface HealRecord {
  id: string;
  status: 'waiting' | 'approved' | 'auto-accepted' | 'rejected';
  /** When it was proposed, or decided. */
  at: number;
  flowId: string;
  flowName: string;
  runId: string;
  /** Unset: no environment. */
  environmentId?: string;
  stepNumber: number | string;
  stepDescription: string;
  heal: Heal;
  /** The last run that passed with no heal. It shows the element as it was. */
  earlierRunId?: string;
  /** For taking a decision back: the target before it, and the other proposals that it settled. */
  replaced?: Target | undefined;
  overtaken?: HealRecord[] | undefined;
}

/** PNG files of a step that has no baseline or differs from it. */
export interface Screenshot {
  flowId: string;
  baselineKey: string;
  after: Blob;
  before?: Blob;
  diff?: Blob;
  approved?: boolean;
  /** The baseline whose place it took. */
  replaced?: Blob | undefined;
}
