// Tells a flaky flow from a broken one, by comparing its tries.
import { firstFailure, verdictOf } from '../model/run-verdict.js';
import { stepNumber, summariseRun, type RunEvent } from '../model/run.js';
import { eventsByStep } from '../model/step-events.js';
import { requestName } from './failure-cause.js';

type Try = readonly RunEvent[];

const MAX_DIFFERENCES = 4;
const SLOWER = { times: 3, byMs: 200 };

/** What the app did up to the end of a step, by what it is about. */
function factsOf(events: Try, lastIndex: number): Map<string, { says: string; duration?: number }> {
  const facts = new Map<string, { says: string; duration?: number }>();
  const own = eventsByStep(events)
    .slice(0, lastIndex + 1)
    .flat();
  const run = summariseRun(events);
  const seen = new Map<string, number>();
  for (const event of own) {
    if (event.type === 'request') {
      const name = requestName(event);
      const nth = (seen.get(name) ?? 0) + 1;
      seen.set(name, nth);
      const says = event.status ? `was answered with ${event.status}` : 'got no answer';
      facts.set(nth > 1 ? `${name} (call ${nth})` : name, { says, duration: event.duration });
    } else if (event.type === 'console' && event.level === 'error')
      facts.set(`The error ${JSON.stringify(event.text.split('\n')[0]?.slice(0, 120))}`, { says: 'came' });
    else if (event.type === 'dialog') facts.set(`The dialog ${JSON.stringify(event.dialog.message)}`, { says: 'came' });
    else if (event.type === 'step-finished' && event.index < lastIndex)
      facts.set(`Step ${stepNumber(run, event.index)}`, {
        says: event.result.status === 'skipped' ? 'was skipped' : event.result.status,
      });
  }
  const last = own.findLast((event) => event.type === 'navigated');
  if (last)
    facts.set('The page', {
      says: `was ${requestName({ type: 'request', method: '', url: last.url, duration: 0 }).trim()}`,
    });
  return facts;
}

/** Those that no good try shows, so that what varies anyway is left out. */
function differences(bad: Try, good: readonly Try[], index: number): string[] {
  const [ofBad, ofGood] = [factsOf(bad, index), good.map((events) => factsOf(events, index))];
  const subjects = new Set([...ofBad.keys(), ...(ofGood[0]?.keys() ?? [])]);
  const absent = (subject: string): string => (subject.startsWith('The ') ? 'did not come' : 'had not ended');
  const found = [...subjects].flatMap((subject) => {
    const { says = absent(subject), duration = 0 } = ofBad.get(subject) ?? {};
    const usual = ofGood.map((facts) => facts.get(subject));
    const slowest = Math.max(...usual.map((fact) => fact?.duration ?? 0));
    if (usual.every((fact) => (fact?.says ?? absent(subject)) !== says))
      return `${subject} ${says} in the bad run, and ${usual[0]?.says ?? absent(subject)} in a good one.`;
    return duration > SLOWER.times * slowest && duration > slowest + SLOWER.byMs
      ? `${subject} took ${Math.round(duration)} ms in the bad run, and at most ${Math.round(slowest)} ms in a good one.`
      : [];
  });
  return found.length
    ? found.slice(0, MAX_DIFFERENCES)
    : ['Requests, errors and dialogs were the same up to that step, so look at timing and data in the two replays.'];
}

/** Empty for a single try, and where none failed. */
export function stabilityOf(tries: readonly Try[]): string[] {
  const ended = tries
    .map((events) => ({ events, run: summariseRun(events) }))
    .filter(({ run }) => verdictOf(run) !== 'stopped');
  const failures = ended.flatMap(({ events, run }) => {
    const step = firstFailure(run);
    const index = step ? run.steps.indexOf(step) : -1;
    return step ? { events, index, step, place: `step ${stepNumber(run, index)} (${step.description})` } : [];
  });
  const [first] = failures;
  if (!first || ended.length < 2) return [];
  const places = [...new Set(failures.map(({ place }) => place))].join(' and ');
  const good = ended.flatMap(({ events, run }) => (run.status === 'passed' ? [events] : []));
  if (!good.length) return [`Broken: all ${ended.length} runs failed, at ${places}.`];
  return [
    `Flaky: ${failures.length} of ${ended.length} runs failed, at ${places}. ${first.step.problem?.what ?? ''}`,
    ...differences(first.events, good, first.index),
  ];
}
