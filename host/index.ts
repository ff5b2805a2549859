// heal-sdk/node
import type { Variables } from '../sdk/model/variables.js';
import { RESULTS_FOLDER } from './git-ignore.js';
import { checkReportFiles } from './reports/report-files.js';
import { finishResults } from './results/finish-results.js';
import { ResultsWriter } from './results/results-writer.js';
import type { Summary, TestResult } from './run/results.js';
import { planOf, type RunFlags } from './run/run-plan.js';
import { runPlanned, type RunListeners } from './run/run-planned.js';
import { selectFlows } from './run/selection.js';

export { exportFlow } from '../sdk/formats/export/export-flow.js';
export type { Exported, ExportFormat, ExportOptions } from '../sdk/formats/export/exported.js';
export { flowToJson, parseFlow } from '../sdk/formats/flow-file.js';
export { importFile } from '../sdk/formats/import/import-file.js';
export type { Flow } from '../sdk/model/flow.js';
export { HealError, type Problem } from '../sdk/model/problem.js';
export type { Run, RunEvent, StepResult } from '../sdk/model/run.js';
export { githubAnnotations } from './reports/github.js';
export { junitReport } from './reports/junit.js';
export { markdownSummary } from './reports/markdown.js';
export { jsonReport, type ReportFiles } from './reports/report-files.js';
export { mergeResults } from './results/merge-results.js';
export { loadFlow } from './run/flow-files.js';
export type { Summary, TestResult };

type Flags = Omit<RunFlags, 'var' | 'cron' | 'format' | 'verbose' | 'webhook' | 'frozen' | `ai${string}`>;

/** The flags of `heal run`, in camel case. */
export interface RunFlowsOptions extends Partial<Flags>, Partial<Omit<RunListeners, 'assistant'>> {
  variables?: Variables;
}

/** Runs the flow files, and those in the folders, as `heal run` does. It prints nothing. A failure is in the result; wrong input throws a `HealError`. */
export async function runFlows(
  paths: string | readonly string[],
  { variables, signal, onEvent = () => undefined, onResult = () => undefined, ...options }: RunFlowsOptions = {},
): Promise<{ summary: Summary; results: TestResult[]; notes: string[] }> {
  const flags = { ...options, workers: Math.max(1, options.workers ?? 1), out: options.out ?? RESULTS_FOLDER };
  await checkReportFiles(flags);
  const { tag: tags, suite: suites, shard, network } = flags;
  const entries = await selectFlows({ paths: [paths].flat(), tags, suites, shard, network });
  const plan = { ...(await planOf(flags)), variables };
  const writer = new ResultsWriter(plan.out, shard);
  const listeners = { signal: signal ?? new AbortController().signal, onEvent, onResult };
  const { results, summary } = await runPlanned(entries, plan, writer, listeners);
  const notes: string[] = [];
  await finishResults(writer, results, summary, flags, (lines) => notes.push(...lines));
  return { summary, results, notes };
}
