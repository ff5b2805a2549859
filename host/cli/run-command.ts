import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { unattendedHeals } from '../../sdk/flow/heal-review.js';
import { messageOf, problemOf, problemText, usageError } from '../../sdk/model/problem.js';
import { requireReplaceable } from '../output-files.js';
import { checkReportFiles } from '../reports/report-files.js';
import { postSummary } from '../reports/webhook.js';
import { finishResults } from '../results/finish-results.js';
import { ResultsWriter } from '../results/results-writer.js';
import { runPlanned } from '../run/run-planned.js';
import { loadScripts } from '../run/script-files.js';
import { selectFlows, type FlowEntry } from '../run/selection.js';
import { assistantFor } from './ai-flags.js';
import { onInterrupt } from './interrupts.js';
import { webUrl } from './option-values.js';
import { Progress } from './progress.js';
import { planOf, type RunFlags, type RunPlan } from '../run/run-plan.js';
import { counted, say, warn } from './terminal.js';

const MAX_SLEEP_MS = 60_000;

async function runOnce(
  entries: readonly FlowEntry[],
  plan: RunPlan,
  flags: RunFlags,
  signal: AbortSignal,
): Promise<number> {
  const assistant = assistantFor(flags);
  const progress = new Progress(entries.length, !!flags.verbose);
  say(`Running ${counted(entries.length, 'flow')} against ${plan.baseUrl}\n`);
  const writer = new ResultsWriter(plan.out, flags.shard);
  const { results, summary } = await runPlanned(entries, plan, writer, {
    signal,
    assistant,
    onEvent: (name, event) => progress.event(name, event),
    onResult: (result) => progress.result(result),
  });
  progress.end(
    summary,
    [
      ...(signal.aborted ? ['Interrupted. The reports hold what has run so far.'] : []),
      ...(flags.ai === 'creation'
        ? ['--ai creation makes no call in a run. The runner page makes the suggestions.']
        : []),
      ...(!flags.update && results.some(({ run }) => unattendedHeals(run?.heals ?? []).length)
        ? ['To keep the heals, run again with --update.']
        : []),
      ...(!flags.update && !flags.frozen && results.some(({ hasNewFingerprints }) => hasNewFingerprints)
        ? ['Imported steps heal once they have fingerprints. To save those, run again with --update.']
        : []),
    ],
    (flags.ai ?? 'off') !== 'off',
  );
  await finishResults(writer, results, summary, flags, (lines) => lines.forEach((line) => say(line)));
  const undelivered = flags.webhook && (await postSummary(webUrl(flags.webhook, '--webhook').href, results, summary));
  if (undelivered) warn(`The summary did not reach the webhook. ${undelivered}`);
  return signal.aborted ? Number(signal.reason) : Number(summary.status === 'failed');
}

async function scheduleOf(pattern: string): Promise<() => Date | null> {
  const { Cron } = await import('croner');
  try {
    const cron = new Cron(pattern);
    if (!cron.nextRun()) throw new Error('It matches no future date.');
    return () => cron.nextRun();
  } catch (error) {
    const why = messageOf(error).replace(/^CronPattern: /, '');
    throw usageError(`"${pattern}" is not a schedule.`, why, 'Write it as cron does, in quotes: "*/15 * * * *".');
  }
}

/** Resolves to the exit code. */
export async function runCommand(paths: readonly string[], flags: RunFlags): Promise<number> {
  await checkReportFiles(flags);
  if (flags.saveStorageState) await requireReplaceable(flags.saveStorageState, { force: flags.force });
  const scripts = await loadScripts(paths);
  if (scripts) return (await import('./script-command.js')).scriptCommand(scripts, flags);
  if (flags.format === 'json')
    throw usageError(
      '--format json cannot be used here.',
      'It is for scripts, and these are flows.',
      'Use --json with a file.',
    );
  const select = (): Promise<FlowEntry[]> =>
    selectFlows({ paths, tags: flags.tag, suites: flags.suite, shard: flags.shard, network: flags.network });
  const [entries, plan] = [await select(), await planOf(flags)];
  if (flags.webhook) webUrl(flags.webhook, '--webhook');
  const nextRun = flags.cron === undefined ? undefined : await scheduleOf(flags.cron);
  // Left alone, V8 lets finished flows pile up to four times the memory in use before it collects them.
  setFlagsFromString('--heap-growing-percent=50');
  const signal = onInterrupt();
  let code = await runOnce(entries, plan, flags, signal);

  for (let next = nextRun?.(); next && !signal.aborted; next = nextRun?.()) {
    say(`\nThe next run is at ${next.toLocaleString()}. Press Ctrl+C to stop.`);
    while (Date.now() < next.getTime() && !signal.aborted) {
      await sleep(Math.min(next.getTime() - Date.now(), MAX_SLEEP_MS), undefined, { signal }).catch(() => undefined);
    }
    if (signal.aborted) break;
    // A file that is half edited at one time must not end the schedule.
    code = await select()
      .then((now) => runOnce(now, plan, flags, signal))
      .catch((error: unknown) => (warn(problemText(problemOf(error))), 2));
  }
  return code;
}
