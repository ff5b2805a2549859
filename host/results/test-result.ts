// From the tries of one row to its verdict, the same under every test runner.
import type { AttemptLabels } from '../../sdk/flow/attempts.js';
import { causeOf } from '../../sdk/results/failure-cause.js';
import { stabilityOf } from '../../sdk/results/stability.js';
import type { Flow } from '../../sdk/model/flow.js';
import type { TestLine } from '../../sdk/model/results.js';
import { verdictOf, type Verdict } from '../../sdk/model/run-verdict.js';
import { summariseRun, type Run, type RunEvent } from '../../sdk/model/run.js';
import { rowTitle, type TestResult } from '../run/results.js';

export interface Try extends AttemptLabels {
  events: RunEvent[];
  files: TestResult['files'];
  notes?: string[] | undefined;
}

export interface TestAbout extends Pick<Flow, 'name' | 'suite' | 'quarantined'> {
  file: string;
  /** Where it ran. */
  labels?: string[] | undefined;
}

function judge(one: Try): Try & { run: Run; verdict: Verdict } {
  const run = summariseRun(one.events);
  return { ...one, run, verdict: verdictOf(run) };
}

export function testResultOf(
  { file, name, suite, quarantined, labels }: TestAbout,
  tries: readonly [Try, ...Try[]],
): TestResult {
  const judged = tries.map(judge);
  const lastWith = (...verdicts: string[]) => judged.findLast(({ verdict }) => verdicts.includes(verdict));
  const [failed, passed] = [lastWith('failed'), lastWith('passed', 'healed')];
  // A retry that passes makes up for a failure. Of repeated runs, each has to pass.
  const decisive = tries[0].repeat
    ? (failed ?? lastWith('stopped') ?? lastWith('healed') ?? passed)
    : (passed ?? failed);
  const { events, files, notes, row, verdict } = decisive ?? judge(tries[0]);
  // What another try spent is spent too.
  const calls = tries.flatMap((one) =>
    one.events === events ? [] : one.events.filter(({ type }) => type === 'ai-call'),
  );
  const run = summariseRun(events.toSpliced(1, 0, ...calls));
  const stability = stabilityOf(tries.map((one) => one.events));
  return {
    file,
    name: rowTitle(name, row),
    suite,
    labels,
    outcome: verdict === 'unfinished' ? 'stopped' : verdict === 'failed' && quarantined ? 'quarantined' : verdict,
    ...(failed && passed && { flaky: true }),
    run: { ...run, steps: run.steps.map(({ learned, ...step }) => step) },
    tries: judged.map((one) => one.run.id),
    cause: verdict === 'failed' ? causeOf(events) : undefined,
    ...(stability.length && { stability }),
    ...(notes?.length && { notes }),
    files,
  };
}

export const testLineOf = ({
  run,
  hasNewFingerprints,
  files: { pictures, ...files },
  ...test
}: TestResult): TestLine => ({
  type: 'test',
  ...test,
  runId: run?.id,
  files,
});
