import { firstFailure } from '../model/run-verdict.js';
import { summariseRun, type RunEvent } from '../model/run.js';
import type { TestLine } from '../model/results.js';
import type { RequestEvent } from '../model/page-events.js';
import { requestFailed } from '../model/step-events.js';

/** Without its query and its ids, which differ from flow to flow. */
export const requestName = ({ method, url }: RequestEvent): string =>
  `${method} ${(URL.canParse(url) ? new URL(url).pathname : url).replace(/(?<=\/)(\d+|[\da-f-]{16,})(?=\/|$)/gi, '*')}`;

/** The events up to the end of the first step that failed. */
export function untilFailure(events: readonly RunEvent[]): RunEvent[] {
  const end = events.findIndex((event) => event.type === 'step-finished' && event.result.status === 'failed');
  return events.slice(0, end < 0 ? undefined : end + 1);
}

const names = (text: string, { origin, pathname }: URL): boolean =>
  text.includes(` ${pathname}`) || text.includes(origin + pathname);

/** One sentence that is the same for failures with one cause. Undefined for a run that did not fail. */
export function causeOf(events: readonly RunEvent[]): string | undefined {
  const { problem } = firstFailure(summariseRun(events)) ?? {};
  if (!problem) return undefined;
  if (problem.code === 'navigation-failed') return `A page did not load. ${problem.why}`;
  const told = `${problem.what} ${problem.why}`;
  // A request counts only where the failure names it. Many apps have one that always fails.
  const request = untilFailure(events).findLast(
    (event) =>
      event.type === 'request' && requestFailed(event) && URL.canParse(event.url) && names(told, new URL(event.url)),
  );
  if (request?.type === 'request')
    return `${requestName(request)} ${request.status ? `was answered with ${request.status}` : 'got no answer'}.`;
  return /^(app-error|check-failed|assertion-failed)$/.test(problem.code)
    ? told.replace(/[\d.]+% of/, 'Some of')
    : problem.what;
}

/** The failed tests by their cause, the most common first. */
export function groupByCause<Test extends Pick<TestLine, 'outcome' | 'cause' | 'problem'>>(
  tests: readonly Test[],
): [cause: string, tests: Test[]][] {
  const groups = new Map<string, Test[]>();
  for (const test of tests.filter(({ outcome }) => outcome === 'failed')) {
    const cause = test.cause ?? test.problem?.what ?? 'It failed.';
    if (!groups.get(cause)?.push(test)) groups.set(cause, [test]);
  }
  return [...groups].sort(([, a], [, b]) => b.length - a.length);
}
