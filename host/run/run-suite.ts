import { setMaxListeners } from 'node:events';
import type { Browser } from 'playwright-core';
import { messageOf, problemOf, type Problem } from '../../sdk/model/problem.js';
import { launchBrowser, type LaunchOptions } from '../browser/launch.js';
import type { TestResult } from './results.js';
import { runFile, type FileRunOptions } from './run-file.js';
import type { FlowEntry } from './selection.js';

export interface SuiteOptions extends Omit<FileRunOptions, 'browser'>, Omit<LaunchOptions, 'browser'> {
  browserName: LaunchOptions['browser'];
  workers: number;
}

function problemOutsideSteps(error: unknown): Problem {
  const problem = problemOf(error);
  if (problem.code !== 'crash') return problem;
  const [why = ''] = messageOf(error).split('\n');
  if (!/closed|crash/i.test(why)) return { ...problem, why };
  return { code: 'crash', what: 'The browser crashed or was closed.', why, next: 'Run the flow again.' };
}

/** One result for each row of each flow, in the order of `entries`. Throws only if the browser does not start. */
export async function runSuite(entries: readonly FlowEntry[], options: SuiteOptions): Promise<TestResult[]> {
  if (!entries.length) return [];
  const launch = (): Promise<Browser> => launchBrowser({ ...options, browser: options.browserName });
  let launched = Promise.resolve(await launch());
  /** After a crash, the remaining flows get a new one. */
  const browser = (): Promise<Browser> => (launched = launched.then((last) => (last.isConnected() ? last : launch())));
  setMaxListeners(0, options.signal);

  const results = entries.map((): TestResult[] => []);
  const queue = entries.entries();
  async function work(): Promise<void> {
    for (const [index, { file, name, suite }] of queue) {
      const onResult = (result: TestResult): void => {
        results[index]?.push(result);
        options.onResult(result);
      };
      const unrun = { file, name, suite, files: {} };
      if (options.signal.aborted) results[index]?.push({ ...unrun, outcome: 'stopped' });
      else {
        await runFile(file, { ...options, browser, onResult }).catch((error: unknown) =>
          onResult(
            options.signal.aborted
              ? { ...unrun, outcome: 'stopped' }
              : { ...unrun, outcome: 'failed', problem: problemOutsideSteps(error) },
          ),
        );
      }
    }
  }
  try {
    await Promise.all(Array.from({ length: Math.min(options.workers, entries.length) }, work));
  } finally {
    await launched.then((last) => last.close()).catch(() => undefined);
  }
  return results.flat();
}
