// `heal run` for WebCure's scripts and LLM-Web-Pilot's batch files.
import { reportOf, runScriptFile, type ScriptResult } from '../../sdk/agent/scripts/run-script.js';
import type { Script } from '../../sdk/agent/scripts/script-file.js';
import { stemOf } from '../../sdk/formats/export/exported.js';
import { HealError, usageError } from '../../sdk/model/problem.js';
import { keepEvidence } from '../agent/evidence.js';
import { openSession } from '../agent/open-session.js';
import { writeReport, writeReports } from '../reports/report-files.js';
import { postSummary } from '../reports/webhook.js';
import { summarise, type TestResult } from '../run/results.js';
import type { RunFlags } from '../run/run-plan.js';
import { onInterrupt } from './interrupts.js';
import { webUrl } from './option-values.js';
import { Progress } from './progress.js';
import { printJson, warn } from './terminal.js';

const ONLY_FOR_FLOWS = [
  'suite',
  'shard',
  'retries',
  'cron',
  'strict',
  'update',
  'html',
  'video',
  'pictures',
  'saveStorageState',
] as const;

const asTestResult = (file: string, { name, status, error, screenshot, html_dump }: ScriptResult): TestResult => ({
  file,
  name,
  outcome: status,
  ...(error && { problem: { code: 'assertion-failed', what: error, why: '', next: '' } }),
  files: { screenshot, dom: html_dump },
});

/** Each file gets a browser of its own, which its tests share. Resolves to the exit code. */
export async function scriptCommand(scripts: readonly Script[], flags: RunFlags): Promise<number> {
  const unfit = flags.ai === 'off' ? ONLY_FOR_FLOWS.find((name) => flags[name] !== undefined) : 'ai';
  if (unfit) {
    const flag = `--${unfit.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    throw usageError(
      `${flag} cannot be used here.`,
      'It is for flows, and these are scripts.',
      'Leave it out, or end the script with saveFlow.',
    );
  }
  const webhook = flags.webhook && webUrl(flags.webhook, '--webhook').href;
  const [signal, startedAt] = [onInterrupt(), performance.now()];
  const progress = flags.format === 'pretty' ? new Progress(scripts.length, false) : undefined;
  const [results, tests]: [ScriptResult[], TestResult[]] = [[], []];
  for (const script of scripts) {
    if (signal.aborted) break;
    const host = await openSession(flags);
    const stop = (): void => void host.close();
    signal.addEventListener('abort', stop);
    const { problem } = await host.session.use((driver) =>
      runScriptFile(script, driver, {
        tags: flags.tag,
        onFailure: (name) => keepEvidence(host.browser?.stage, flags.out, `${results.length + 1}-${stemOf({ name })}`),
        onResult(result) {
          results.push(result);
          tests.push(asTestResult(script.file, result));
          progress?.result(asTestResult(script.file, result));
        },
      }),
    );
    signal.removeEventListener('abort', stop);
    await host.close();
    if (problem) throw new HealError(problem);
  }
  if (!results.length && !signal.aborted) throw usageError('There is no test.', 'None has that tag.', 'Check --tag.');
  const [report, summary] = [reportOf(results), summarise(tests, performance.now() - startedAt)];
  if (progress) progress.end(summary, []);
  else printJson(report);
  await writeReport(flags, 'json', `${JSON.stringify(report, null, 2)}\n`);
  await writeReports({ junit: flags.junit, force: flags.force }, tests, summary);
  const undelivered = webhook && (await postSummary(webhook, tests, summary));
  if (undelivered) warn(`The summary did not reach the webhook. ${undelivered}`);
  return signal.aborted ? Number(signal.reason) : Number(report.failed > 0);
}
