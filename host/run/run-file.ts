import { basename, join } from 'node:path';
import { fnv1a } from '../../sdk/util/fnv1a.js';
import { stemOf } from '../../sdk/formats/export/exported.js';
import { runAttempts, type AttemptLabels } from '../../sdk/flow/attempts.js';
import type { Flow } from '../../sdk/model/flow.js';
import { approveHeal, healApplies, unattendedHeals } from '../../sdk/flow/heal-review.js';
import { learnTargets } from '../../sdk/flow/learn-targets.js';
import { verdictOf } from '../../sdk/model/run-verdict.js';
import { problemOf, problemText } from '../../sdk/model/problem.js';
import { stepNumber, summariseRun, type Run, type RunEvent } from '../../sdk/model/run.js';
import { Attempt, type AttemptOptions } from './attempt.js';
import { changeFlowFile, loadFlow } from './flow-files.js';
import { saveProposals } from './proposals.js';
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
  keepEvents?: boolean;
  /** A passed run writes its heals, and imported steps' fingerprints, into its flow's file. */
  update?: boolean;
  /** A flow that may have outrun the app runs once more, at the recorded pace. It has failed all the same. */
  triesRecordedPace?: boolean;
  onResult(result: TestResult): void;
}

/** Named after the file, whose path is unique where the flow's name need not be. */
function folderFor(file: string, { row, retry }: AttemptLabels, out: string): string {
  const words = file.replace(/(\.flow)?\.json$/i, '');
  const stem = stemOf({ name: basename(words) });
  const hash = (fnv1a(file) % 36 ** 5).toString(36);
  return join(out, [stem, hash, row && `row-${row}`, retry && `retry-${retry}`].filter(Boolean).join('-'));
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
    savesFailure: false,
    saveStorageState: undefined,
    onEvent() {},
  };
  const settings = { ...options.settings, pace: 'recorded' as const };
  const attempt = new Attempt(flow.name, `${folderFor(file, {}, options.out)}-paced`, {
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
  let last: TestResult | undefined;
  let calls: RunEvent[] = [];
  const verdict = await runAttempts(flow, options, async (row, labels) => {
    if (last && !labels.retry) options.onResult(last);
    const name = rowTitle(flow.name, labels.row);
    const attempt = new Attempt(name, folderFor(file, labels, options.out), {
      ...options,
      isRetry: !!labels.retry,
      onTraffic: options.saveTraffic && (labels.row ?? 1) === 1 ? (kept) => (har = kept) : undefined,
    });
    const { events: own, failure } = await attempt.run(flow, row);
    // A retry that was interrupted has not undone the failure before it.
    if (labels.retry && verdictOf(summariseRun(own)) === 'stopped') return summariseRun(own);
    // What an earlier try spent is spent, though only the last is reported.
    const events = own.toSpliced(1, 0, ...(labels.retry ? calls : []));
    calls = events.filter(({ type }) => type === 'ai-call');
    const run = summariseRun(events);
    const proposals = await saveProposals(attempt.folder, file, run);
    if (proposals) attempt.files.proposals = proposals;
    const outcome = verdictOf(run);
    const src = failure?.png && `data:image/png;base64,${failure.png.toString('base64')}`;
    const pictures = src ? { [failure.index]: [{ caption: 'When the step failed', src }] } : {};
    last = {
      file,
      name,
      suite: flow.suite,
      outcome:
        outcome === 'unfinished' ? 'stopped' : outcome === 'failed' && flow.quarantined ? 'quarantined' : outcome,
      ...(labels.retry && run.status === 'passed' && { flaky: true }),
      run: { ...run, steps: run.steps.map(({ learned, ...step }) => step) },
      files: attempt.files,
      ...(options.keepEvents && {
        reported: { events, label: labels.row ? `${file}, row ${labels.row}` : file, pictures },
      }),
    };
    const isLastTry = (labels.retry ?? 0) === options.retries;
    const paced = options.triesRecordedPace && isLastTry ? await tryRecordedPace(file, flow, row, run, options) : [];
    const notes = [...repeatAdvice(file, flow, run), ...paced];
    if (notes.length) last.notes = notes;
    return run;
  });
  if (!last) return;
  const isPassed = verdict.outcome === 'passed' || verdict.outcome === 'healed';
  const notes = isPassed && options.update ? await writeBack(file, verdict.run) : [];
  const { learnedOutcomes } = verdict.run;
  if (isPassed && learnedOutcomes && (await changeFlowFile(file, (stored) => withOutcomes(stored, learnedOutcomes))))
    notes.push(`Saved the outcomes of ${Object.keys(learnedOutcomes).length} steps in ${file}.`);
  if (isPassed && har) notes.push(await saveTraffic(file, har));
  const isUnsaved = isPassed && !options.update && learnTargets(flow, verdict.run) !== flow;
  options.onResult({ ...last, ...(notes.length && { notes }), ...(isUnsaved && { hasNewFingerprints: true }) });
}
