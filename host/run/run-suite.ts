import { setMaxListeners } from 'node:events';
import type { Browser } from 'playwright-core';
import { problemOf, type Problem } from '../../sdk/model/problem.js';
import { firstLine } from '../browser/first-line.js';
import { launchBrowser, type LaunchOptions } from '../browser/launch.js';
import { browserLost } from '../playwright-stage/browser-problems.js';
import type { TestResult } from './results.js';
import { runFile, type FileRunOptions } from './run-file.js';
import type { FlowEntry } from './selection.js';
import type { Sessions } from './sessions.js';

export interface SuiteOptions extends Omit<FileRunOptions, 'browser' | 'sessions'>, Omit<LaunchOptions, 'browser'> {
  workers: number;
}

function problemOutsideSteps(error: unknown): Problem {
  const problem = problemOf(error);
  if (problem.code !== 'crash') return problem;
  const why = firstLine(error);
  return /closed|crash/i.test(why) ? browserLost(why) : { ...problem, why };
}

/** One result for each row of each flow, in the order of `entries`. Throws only if the browser does not start. */
export async function runSuite(entries: readonly FlowEntry[], options: SuiteOptions): Promise<TestResult[]> {
  if (!entries.length) return [];
  const launch = (): Promise<Browser> => launchBrowser({ ...options, browser: options.browserName });
  const first = await launch();
  setMaxListeners(0, options.signal);

  const results = entries.map((): TestResult[] => []);
  const queue = entries.entries();

  /** Each worker has a browser of its own: they would queue for one, and a crash would hit them all. */
  async function work(own: Browser | undefined): Promise<void> {
    const browser = async (): Promise<Browser> => (own = own?.isConnected() ? own : await launch());
    const sessions: Sessions = new Map();
    for (const [index, { file, name, suite }] of queue) {
      const onResult = (result: TestResult): void => {
        results[index]?.push(result);
        options.onResult(result);
      };
      const unrun = { file, name, suite, files: {} };
      if (options.signal.aborted) results[index]?.push({ ...unrun, outcome: 'stopped' });
      else {
        await runFile(file, { ...options, browser, sessions, onResult }).catch((error: unknown) =>
          onResult(
            options.signal.aborted
              ? { ...unrun, outcome: 'stopped' }
              : { ...unrun, outcome: 'failed', problem: problemOutsideSteps(error) },
          ),
        );
      }
    }
    await own?.close().catch(() => undefined);
  }

  const count = Math.min(options.workers, entries.length);
  await Promise.all(Array.from({ length: count }, (_, index) => work(index ? undefined : first)));
  return results.flat();
}
