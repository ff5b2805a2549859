// Whether one call is the recorded write, and carries what it did.
import type { SentValue, Write } from '../model/outcome.js';
import { goesTo, type Call } from './calls.js';
import { lastWordOf, leafOf, type Field } from './fields.js';
import { hitsIn, isNamedAfter, recordsIn, type Input } from './inputs.js';
import { doesOtherwise, doesTheSame, endpointText } from './operations.js';
import type { Records } from './records.js';
import { nameWords, numberForm, plainWords } from './values.js';
import { fixedFields, holdsAmount, valueHash } from './writes.js';

export interface Difference {
  /** `doubt` where Heal cannot tell a fault from a harmless change. `pending` is a fault once the step's time is up. */
  level: 'fault' | 'pending' | 'doubt';
  /** One sentence. */
  text: string;
  /** The app itself says that something went wrong, so no setting accepts it. */
  isRefusal?: true;
  /** An amount or a state is another, as it may well be when the data is. After a heal, it is another control's. */
  isOtherValue?: true;
  /** The typed text that the page lacks. */
  unshown?: string;
}

/** What a run knows of its steps so far. */
export interface Sources {
  /** The last input of the step with this id, with the step's number. */
  inputOf: (step: string | undefined) => (Input & { label: string }) | undefined;
  records: Records;
}

/** `moved` arrived in another field. `unknown` cannot be checked in this run. */
type Arrival = 'arrived' | 'moved' | 'unknown' | Difference;

const VERBS = { typed: 'typed', chosen: 'chose', ticked: 'set', pressed: 'pressed' };

export const fieldWords = ({ field }: SentValue): string =>
  (field !== 'path' &&
    nameWords(leafOf(field))
      .filter((word) => /\p{L}/u.test(word))
      .join(' ')) ||
  'value';

function amountArrival(sent: SentValue, field: Field | undefined, own: Input): Arrival {
  if (!field || valueHash(field) === sent.hash) return field ? 'arrived' : 'unknown';
  // Prices change, and then the page says so too.
  return numberForm(own.numbers ?? [], field.value) === (sent.as ?? 'same')
    ? { level: 'doubt', text: `with another ${fieldWords(sent)} than in the recording`, isOtherValue: true }
    : {
        level: own.numbers ? 'fault' : 'doubt',
        text: `with ${field.value} as the ${fieldWords(sent)}, which the page did not show`,
      };
}

function recordArrival(sent: SentValue, call: Call, input: Input & { label: string }, records: Records): Arrival {
  const { own, others } = recordsIn(call, input, records);
  if (own.some(({ name }) => name === sent.field)) return 'arrived';
  if (others.some(({ name }) => name === sent.field))
    return { level: 'fault', text: `for another row than the one of step ${input.label}` };
  return own.length ? 'moved' : 'unknown';
}

function arrivalOf(sent: SentValue, write: Write, call: Call, own: Input, { inputOf, records }: Sources): Arrival {
  const field = call.fields.find(({ name }) => name === sent.field);
  if (!sent.step) return amountArrival(sent, field, own);
  const input = inputOf(sent.step);
  if (input && sent.as === 'record') return recordArrival(sent, call, input, records);
  if (!input || (input.kind !== 'ticked' && !input.texts.some(Boolean))) return 'unknown';

  const what = `the ${fieldWords(sent)} that step ${input.label} ${VERBS[input.kind]}`;
  const hits = hitsIn(call, input);
  const inPlace = hits.filter((hit) => hit.field.name === sent.field);
  if (inPlace.some(({ form }) => (form === 'cents') === (sent.as === 'cents'))) return 'arrived';
  if (inPlace.length) return { level: 'fault', text: `with ${field?.value} in place of ${what}` };

  const isTaken = ({ name }: Field): boolean => !!write.sends?.some((other) => other.field === name);
  const elsewhere = hits.filter(
    (hit) => !isTaken(hit.field) && (input.kind !== 'ticked' || isNamedAfter(hit.field, input)),
  );
  if (elsewhere.length && !(field && (input.kind !== 'typed' || holdsAmount(field)))) return 'moved';
  // A hash of a password, or an option whose code the page did not show.
  const mayBeEncoded =
    call.opaque ||
    (!!field?.value && (input.secret || (input.kind === 'chosen' && !input.codes?.length && /\d/.test(field.value))));
  const level = mayBeEncoded ? 'doubt' : 'fault';
  if (field?.value) return { level, text: `with something else in place of ${what}` };
  const words = plainWords(input.texts.join(' ')).split(' ');
  const isSplit = words.length > 1 && words.every((word) => call.fields.some((one) => one.words === word));
  // A form leaves out a cleared box, and an app may leave out what has not changed.
  if (isSplit || (input.kind === 'ticked' && !input.checked) || (input.unchanged && !field)) return 'unknown';
  return { level, text: `without ${what}` };
}

export interface CallComparison {
  differences: Difference[];
  /** The steps whose values arrived in their recorded fields. */
  arrived: string[];
  /** How many values arrived, there or elsewhere. */
  carried: number;
  /** The endpoint and all values are as recorded, with no word or flag more. */
  isExact: boolean;
}

export function compareCall(write: Write, call: Call, own: Input, sources: Sources): CallComparison {
  const { sends = [], fixed = {} } = write;
  const arrivals = sends.map((sent) => arrivalOf(sent, write, call, own, sources));
  const now = fixedFields(call, sends);
  const changed = now.filter((field) => Object.hasOwn(fixed, field.name) && fixed[field.name] !== valueHash(field));
  const decisive = changed.filter(
    (field) => holdsAmount(field) || /^(status|state|decision|direction)$/.test(lastWordOf(field.name)),
  );
  const differences = [
    ...arrivals.filter((arrival) => typeof arrival === 'object'),
    ...decisive.map((field): Difference => ({
      level: 'doubt',
      text: `with another ${leafOf(field.name)} than in the recording`,
      isOtherValue: true,
    })),
  ];
  const isSameShape =
    new Set(now.map(({ name }) => name)).size === Object.keys(fixed).length &&
    now.every(({ name }) => Object.hasOwn(fixed, name));
  return {
    differences: differences.map((one) => ({ ...one, text: `${own.control} sent ${endpointText(call)} ${one.text}.` })),
    arrived: sends.flatMap(({ step }, index) => (arrivals[index] === 'arrived' && step) || []),
    carried: arrivals.filter((arrival) => arrival === 'arrived' || arrival === 'moved').length,
    isExact: !differences.length && !changed.length && isSameShape && (goesTo(call, write) || doesTheSame(write, call)),
  };
}

/** From 0, for another write, to 3, for the recorded endpoint. An API may have moved, so the values count too. */
export function likeness(write: Write, call: Call, own: Input, sources: Sources): number {
  // All messages of a socket have one endpoint.
  const isUnnamed = call.request.startsWith('WS') && !call.operation && !!write.sends;
  if (goesTo(call, write)) return isUnnamed && !compareCall(write, call, own, sources).carried ? 0 : 3;
  if (doesOtherwise(write, call)) return 0;
  if (call.role === 'write' && doesTheSame(write, call)) return 2;
  const values =
    write.sends?.filter(({ step, as }) => step && as !== 'record' && sources.inputOf(step)?.kind !== 'pressed') ?? [];
  return Number(
    values.length > 0 && compareCall({ ...write, sends: values }, call, own, sources).carried * 2 > values.length,
  );
}
