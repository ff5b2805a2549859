import { messageOf } from '../../sdk/model/problem.js';
import type { Summary, TestResult } from '../run/results.js';
import { failureLines } from '../../sdk/results/run-text.js';
import { summaryText } from './messages.js';

const TIMEOUT_MS = 15_000;
const MAX_FAILURES = 50;

/** `text` is what Slack and its like show. Returns the reason if it was not delivered. */
export async function postSummary(
  url: string,
  results: readonly TestResult[],
  summary: Summary,
): Promise<string | undefined> {
  const failures = results
    .filter(({ outcome }) => outcome === 'failed')
    .slice(0, MAX_FAILURES)
    .map((result) => ({ name: result.name, file: result.file, message: failureLines(result).join('\n') }));
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ text: `Heal: ${summaryText(summary)}`, ...summary, failures }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    return response.ok ? undefined : `It answered ${response.status}.`;
  } catch (error) {
    // The URL is a secret in itself.
    return `${messageOf((error as Error).cause ?? error).replaceAll(url, 'its URL')}.`;
  }
}
