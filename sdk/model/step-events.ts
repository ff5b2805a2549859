import type { PageEvent, RunEvent } from './run.js';

/** The events of each step, by its index. What came before the first step counts as that step's. */
export function eventsByStep(events: readonly RunEvent[]): RunEvent[][] {
  const steps: RunEvent[][] = [];
  let index = 0;
  for (const event of events) {
    if (event.type === 'step-started') index = event.index;
    (steps[index] ??= []).push(event);
  }
  return steps;
}

export const requestFailed = (request: { status?: number; failure?: string }): boolean =>
  request.failure !== undefined || (request.status ?? 0) >= 400;

export const failedRequestsIn = (events: readonly PageEvent[]): string[] =>
  events.flatMap((event) =>
    event.type === 'request' && requestFailed(event)
      ? `${event.method} ${event.url}: ${event.failure ?? event.status}`
      : [],
  );
