import type { Assistant } from '../../sdk/ai/assistant.js';
import type { RunEvent } from '../../sdk/model/run.js';
import type { ResultsWriter } from '../results/results-writer.js';
import { resetApp, startApp } from './app-commands.js';
import { summarise, type Summary, type TestResult } from './results.js';
import type { RunPlan } from './run-plan.js';
import { runSuite } from './run-suite.js';
import type { FlowEntry } from './selection.js';

export interface RunListeners {
  signal: AbortSignal;
  assistant?: Assistant | string | undefined;
  onEvent(name: string, event: RunEvent): void;
  onResult(result: TestResult): void;
}

/** Starts the app if the plan says how, and runs the flows. */
export async function runPlanned(
  entries: readonly FlowEntry[],
  plan: RunPlan,
  writer: ResultsWriter,
  listeners: RunListeners,
): Promise<{ results: TestResult[]; summary: Summary }> {
  const startedAt = performance.now();
  const [{ webServer, reset }, { signal }] = [plan, listeners];
  const stopApp = webServer && (await startApp(webServer, plan.baseUrl, signal));
  const results = await runSuite(entries, {
    ...plan,
    ...listeners,
    reset: reset === undefined ? undefined : () => resetApp(reset, signal),
    // What is a secret in one flow is one in all.
    secrets: [...new Set([...(plan.secrets ?? []), ...entries.flatMap(({ secrets }) => secrets)])],
    onLines: (lines) => writer.add(lines),
  })
    .catch((error: unknown) => (writer.discard(), Promise.reject(error as Error)))
    .finally(stopApp);
  for (const result of results) writer.addTest(result);
  return { results, summary: summarise(results, performance.now() - startedAt) };
}
