import type { Outcome, SentValue, Write } from '../model/outcome.js';
import { fieldWords } from './compare-call.js';
import { endpointText } from './operations.js';

/** Gives a step's number. Undefined for one that the flow no longer has. */
type NumberOf = (step: string) => number | string | undefined;

const listed = (items: readonly string[]): string => new Intl.ListFormat('en').format(items);

function valueText(sent: SentValue, numberOf: NumberOf): string | [] {
  if (!sent.step) return `the ${fieldWords(sent)} on the page`;
  const number = numberOf(sent.step);
  return number ? `the ${sent.as === 'record' ? 'row' : fieldWords(sent)} of step ${number}` : [];
}

function writeText(write: Write, numberOf: NumberOf): string {
  const { times, timing, answer, sends = [] } = write;
  const values = sends.flatMap((sent) => valueText(sent, numberOf));
  return [
    `${timing ? 'Later sends' : 'Sends'} ${endpointText(write)}`,
    times && ` ${times} times`,
    values.length && ` with ${listed(values)}`,
    answer === 'refused' && ', which is refused',
  ]
    .filter(Boolean)
    .join('');
}

/** A line for each thing that a replay checks. */
export function describeOutcome(
  { writes = [], shows = [], rows = [], message }: Outcome,
  numberOf: NumberOf,
): string[] {
  const typed = shows.flatMap((step) => numberOf(step)?.toString() ?? []);
  return [
    ...writes.filter(({ timing }) => timing !== 'optional').map((write) => writeText(write, numberOf)),
    ...(typed.length ? [`Shows the text of step${typed.length > 1 ? 's' : ''} ${listed(typed)}`] : []),
    ...rows.flatMap(({ step, change }) => (numberOf(step) ? `The row of step ${numberOf(step)} ${change}` : [])),
    ...(message === 'error' ? ['May show an error'] : []),
  ];
}
