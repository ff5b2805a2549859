import { problemOf, problemText } from '../../model/problem.js';
import { mapStrings } from '../../secrets/redactor.js';
import { placeholder } from '../../model/variables.js';
import { isRecord } from '../args.js';
import type { Driver } from '../tool.js';
import { runChain, type ChainReport } from './chain.js';
import { differenceOf } from './expectation.js';
import { fillVariables } from './fill-variables.js';
import type { Batch, BatchTest } from './script-file.js';

export interface BatchVerdict {
  error?: string;
  expected?: unknown;
  actual?: ChainReport;
}

/** A value goes in only after the chain has been split, so a semicolon or a space in it stays text. */
function runWithVariables(chain: string, driver: Driver): Promise<ChainReport> {
  const { variables } = driver.live;
  const known = (whole: string, name: string): string => (variables.has(name) ? placeholder(name) : whole);
  return runChain(chain.replace(/\$([A-Za-z_]\w*)/g, known), driver, { fillsCode: true });
}

const errorIn = ({ results }: ChainReport): string | undefined => results.at(-1)?.message;

function mismatchOf(actual: ChainReport, expected: unknown): string | undefined {
  try {
    return differenceOf(actual, expected);
  } catch (error) {
    return problemText(problemOf(error));
  }
}

function verdictOn(actual: ChainReport, { expect }: BatchTest, driver: Driver): BatchVerdict {
  const { variables } = driver.live;
  // A failed command fails its test, unless that is what the test expects.
  const last: unknown = Array.isArray(expect?.results) && expect.results[actual.results.length - 1];
  const isExpected = isRecord(last) && last.status === 'error';
  const error =
    (isExpected ? undefined : errorIn(actual)) ?? mismatchOf(actual, fillVariables(expect ?? {}, variables));
  return error ? mapStrings({ error, expected: expect ?? {}, actual }, variables.redactor.pageText) : {};
}

/** `onFailure` sees the page before the teardown does. */
export async function runBatchTest(
  { setup = '', teardown = '' }: Batch,
  test: BatchTest,
  driver: Driver,
  onFailure: () => Promise<void>,
): Promise<BatchVerdict> {
  const before = await runWithVariables(setup, driver);
  const verdict = errorIn(before)
    ? { error: `The setup failed. ${errorIn(before)}`, actual: before }
    : verdictOn(await runWithVariables(test.commands, driver), test, driver);
  if (verdict.error) await onFailure();
  const after = await runWithVariables(teardown, driver);
  return verdict.error || !errorIn(after)
    ? verdict
    : { error: `The teardown failed. ${errorIn(after)}`, actual: after };
}
