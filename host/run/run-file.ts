import type { ResultLine } from '../../sdk/model/results.js';
import type { LaunchOptions } from '../browser/launch.js';
import { Baselines } from '../results/baselines.js';
import { EvidenceFolder, folderFor, linesOf } from '../results/evidence.js';
import { testResultOf, type Try } from '../results/test-result.js';
import { runAttempts } from '../../sdk/flow/attempts.js';
import type { Flow } from '../../sdk/model/flow.js';
import { approveHeal, healApplies, unattendedHeals } from '../../sdk/flow/heal-review.js';
import { learnTargets } from '../../sdk/flow/learn-targets.js';
import { problemOf, problemText } from '../../sdk/model/problem.js';
import { stepNumber, type Run } from '../../sdk/model/run.js';
import { Attempt, type AttemptOptions } from './attempt.js';
import { changeFlowFile, loadFlow } from './flow-files.js';
import { rowTitle, type TestResult } from './results.js';
import { stepToSlow, withPauseKept } from '../../sdk/flow/pauses.js';
import type { Variables } from '../../sdk/model/variables.js';
import type { Har } from '../../sdk/model/har.js';
import { repeatAdvice } from '../reports/advice.js';
import { loadNeeded } from './needs.js';
import { loadTraffic, saveTraffic, type NetworkOptions } from './traffic-files.js';
import { withOutcomes } from '../../sdk/flow/outcomes.js';

export interface FileRunOptions extends Omit<AttemptOptions, 'needed'>, NetworkOptions {
  /** A passed run writes its traffic beside its flow. */
  saveTraffic?: boolean | undefined;
  retries: number;
  /** The folder for screenshots, videos and downloads. */
  out: string;
  /** Runs each row this often, in place of retries. */
  repeats?: number | undefined;
  /** What baselines and results go by. */
  browserName?: LaunchOptions['browser'];
  environment?: string | undefined;
  /** A passed run writes its screenshots as the baselines. */
  updateBaselines?: boolean | undefined;
  /** Gets each try with its evidence. */
  onLines(lines: readonly ResultLine[]): void;
  /** A passed run writes its heals, and imported steps' fingerprints, into its flow's file. */
  update?: boolean;
  /** A flow that may have outrun the app runs once more, at the recorded pace. It has failed all the same. */
  triesRecordedPace?: boolean;
  onResult(result: TestResult): void;
}

/** Returns what to tell the user. */
async function writeBack(file: string, run: Run): Promise<string[]> {
  const notes: string[] = [];
  try {
    const learns = run.steps.some(({ learned }) => learned);
    if (learns && (await changeFlowFile(file, (flow) => learnTargets(flow, run)))) {
      notes.push(`Saved the imported steps' fingerprints in ${file}. They heal from now on.`);
    }
    const approve = (flow: Flow): Flow =>
      unattendedHeals(run.heals).reduce((so, heal) => (healApplies(so, heal) ? approveHeal(so, heal) : so), flow);
    if (run.heals.length && (await changeFlowFile(file, approve))) notes.push(`Wrote the heals into ${file}.`);
    if (run.changedOutcomes && (await changeFlowFile(file, (flow) => withOutcomes(flow, run.changedOutcomes))))
      notes.push(`Accepted the changed outcomes in ${file}. Read the warnings above before you commit it.`);
  } catch (error) {
    notes.push(problemText(problemOf(error)));
  }
  return notes;
}

/** Returns what to tell the user. */
async function tryRecordedPace(
  file: string,
  flow: Flow,
  row: Variables,
  run: Run,
  options: FileRunOptions & AttemptOptions,
): Promise<string[]> {
  const index = stepToSlow(flow, run);
  const stepId = run.steps[index ?? -1]?.stepId;
  if (index === undefined || !stepId || options.signal.aborted) return [];
  const quiet = {
    assistant: undefined,
    video: false,
    pictures: false,
    captures: false,
    checks: undefined,
    saveStorageState: undefined,
    onEvent() {},
  };
  const settings = { ...options.settings, pace: 'recorded' as const };
  const attempt = new Attempt(flow.name, new EvidenceFolder(`${folderFor(file, {}, options.out)}-paced`), {
    ...options,
    ...quiet,
    settings,
  });
  if ((await attempt.run(flow, row)).run.status !== 'passed') return ['It fails at the recorded pace too.'];
  const isKept = options.update && (await changeFlowFile(file, (stored) => withPauseKept(stored, stepId)));
  return [
    'It passes at the recorded pace, so the replay outran the app.',
    isKept
      ? `Step ${stepNumber(run, index)} now keeps its pause in ${file}.`
      : `To keep the pause before step ${stepNumber(run, index)}, run again with --update.`,
  ];
}

/** Runs the rows of one flow file, with their retries. */
export async function runFile(file: string, given: FileRunOptions): Promise<void> {
  const flow = await loadFlow(file);
  let har: Har | undefined;
  const traffic = await loadTraffic(file, given);
  // Recorded traffic holds the answers that a session got.
  const options = { ...given, traffic, needed: traffic ? [] : await loadNeeded(file, flow) };
  const { browserName: browser = 'chromium', environment } = options;
  const { name, suite, quarantined } = flow;
  const about = { name, suite, quarantined, file, labels: [...(environment ? [environment] : []), browser] };
  let tries: [Try, ...Try[]] | undefined;
  const verdict = await runAttempts(flow, options, async (row, labels) => {
    if (tries && labels.row !== tries[0].row) {
      options.onResult(testResultOf(about, tries));
      tries = undefined;
    }
    const folder = new EvidenceFolder(folderFor(file, labels, options.out));
    const baselines = new Baselines(file, { browser, environment, row: labels.row }, options.updateBaselines);
    const attempt = new Attempt(rowTitle(flow.name, labels.row), folder, {
      ...options,
      baselines,
      isRetry: !!labels.retry,
      onTraffic: options.saveTraffic && (labels.row ?? 1) === 1 ? (kept) => (har = kept) : undefined,
    });
    const evidence = await attempt.run(flow, row);
    const { run, events } = evidence;
    await folder.keep(file, evidence);
    options.onLines(linesOf(file, { ...labels, labels: about.labels }, evidence, baselines));
    const isLastTry = !labels.repeat && (labels.retry ?? 0) === options.retries;
    const notes = [
      ...repeatAdvice(file, flow, run),
      ...(options.triesRecordedPace && isLastTry ? await tryRecordedPace(file, flow, row, run, options) : []),
      ...(run.status === 'passed' ? await baselines.update() : []),
      ...folder.notes,
    ];
    tries = [...(tries ?? []), { ...labels, events, files: folder.files, notes }] as [Try, ...Try[]];
    return run;
  });
  if (!tries) return;
  const last = testResultOf(about, tries);
  const isPassed = verdict.outcome === 'passed' || verdict.outcome === 'healed';
  const notes = [...(last.notes ?? []), ...(isPassed && options.update ? await writeBack(file, verdict.run) : [])];
  const { learnedOutcomes } = verdict.run;
  if (isPassed && learnedOutcomes && (await changeFlowFile(file, (stored) => withOutcomes(stored, learnedOutcomes))))
    notes.push(`Saved the outcomes of ${Object.keys(learnedOutcomes).length} steps in ${file}.`);
  if (isPassed && har) notes.push(await saveTraffic(file, har));
  const isUnsaved = isPassed && !options.update && learnTargets(flow, verdict.run) !== flow;
  options.onResult({ ...last, ...(notes.length && { notes }), ...(isUnsaved && { hasNewFingerprints: true }) });
}
