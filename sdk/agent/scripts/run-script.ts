import type { Args } from '../args.js';
import type { Driver } from '../tool.js';
import { runBatchTest, type BatchVerdict } from './batch.js';
import type { Script } from './script-file.js';
import { runSteps, type StepReply } from './step-script.js';

/** A test of a batch file, or a whole script of steps. */
export interface ScriptResult extends BatchVerdict {
  name: string;
  status: 'passed' | 'failed';
  steps?: StepReply[];
  screenshot?: string;
  html_dump?: string;
}

/** In LLM-Web-Pilot's format. */
export interface ScriptReport {
  total: number;
  passed: number;
  failed: number;
  results: ScriptResult[];
}

export interface ScriptOptions {
  /** Only the tests of a batch file with one of these. */
  tags?: readonly string[] | undefined;
  /** Sees the page as it failed, and returns what to add to the result. */
  onFailure?(name: string): Promise<Args>;
  onResult?(result: ScriptResult): void;
}

export function reportOf(results: ScriptResult[]): ScriptReport {
  const passed = results.filter(({ status }) => status === 'passed').length;
  return { total: results.length, passed, failed: results.length - passed, results };
}

/** Each with its name and the way to run it. */
function testsOf(script: Script, driver: Driver, tags: readonly string[]) {
  type Test = [name: string, run: (onFailure: () => Promise<void>) => Promise<Partial<ScriptResult>>];
  if ('tests' in script) {
    return script.tests.flatMap((test, index): Test[] => {
      const isChosen = !tags.length || tags.some((tag) => test.tags?.includes(tag));
      return isChosen
        ? [[test.name ?? `Test ${index + 1}`, (onFailure) => runBatchTest(script, test, driver, onFailure)]]
        : [];
    });
  }
  const run: Test[1] = async (onFailure) => {
    const steps = await runSteps(script, driver, onFailure);
    const at = steps.findIndex(({ error }) => error);
    return { ...(at >= 0 && { error: `Step ${at + 1}: ${steps[at]?.error}` }), steps };
  };
  return tags.length ? [] : [[script.name ?? script.file, run] as Test];
}

export async function runScriptFile(
  script: Script,
  driver: Driver,
  options: ScriptOptions = {},
): Promise<ScriptReport> {
  const results: ScriptResult[] = [];
  for (const [name, run] of testsOf(script, driver, options.tags ?? [])) {
    let evidence: Args | undefined;
    const verdict = driver.signal.aborted
      ? { error: 'The run was stopped.' }
      : await run(async () => void (evidence = await options.onFailure?.(name)));
    const result: ScriptResult = { name, status: verdict.error ? 'failed' : 'passed', ...verdict, ...evidence };
    results.push(result);
    options.onResult?.(result);
  }
  return reportOf(results);
}
