// From a step's calls to the writes in its outcome.
import type { SentValue, Write } from '../model/outcome.js';
import { isRefused, type Call } from './calls.js';
import { leafOf, type Field } from './fields.js';
import { byStrength, hitsIn, isFlag, isNamedAfter, namesAmount, recordsIn, type Input } from './inputs.js';
import { namesAction } from './operations.js';
import { namesId, type Records } from './records.js';
import type { Caused } from './span.js';
import { asNumbers, hashOf, numberForm } from './values.js';

/** More than this is a whole document, whose states and amounts are not this step's doing. */
const MAX_OWN_FIELDS = 12;
const MAX_VALUES = 40;
const MAX_WRITES = 20;
const MIN_ID_LENGTH = 8;

export interface History {
  /** Of the steps so far, in order. The last is the step's own. */
  inputs: readonly Input[];
  /** Those that no write has followed yet. */
  fresh: readonly Input[];
  /** What earlier steps' writes have sent. */
  sent: readonly SentValue[];
  records: Records;
}

export const holdsAmount = ({ name, value }: Field): boolean => namesAmount(name) && asNumbers(value).length > 0;

export const valueHash = (field: Field): string =>
  hashOf(holdsAmount(field) ? `${asNumbers(field.value)[0]}`.replace('-', 'minus ') : field.value);

/** The fields of a small write that say what to do: single words, flags and amounts. Ids, tokens and times vary. */
export function fixedFields({ fields }: Call, sends: readonly SentValue[] = []): Field[] {
  const others = fields.filter(({ name }) => name !== 'path' && !sends.some(({ field }) => field === name));
  const isWord = ({ name, value }: Field): boolean =>
    /^([a-z_-]{2,20}|[A-Z_]{2,20})$/.test(value) && !/token|csrf|secret|pass/i.test(name);
  return others.length > MAX_OWN_FIELDS ? [] : others.filter((field) => holdsAmount(field) || isWord(field));
}

function valueFrom(input: Input, call: Call, { sent, inputs, fresh }: History): SentValue | undefined {
  const { step, kind } = input;
  const [isOwn, isFresh] = [input === inputs.at(-1), fresh.includes(input)];
  const isLikely = (field: Field): boolean =>
    sent.some((old) => old.step === step && old.field === field.name) || isNamedAfter(field, input);
  const hits = hitsIn(call, input).filter(({ field, form }) => {
    if (call.role !== 'write') return kind === 'typed' && form === 'same' && isNamedAfter(field, input);
    // A short word turns up within other values by chance.
    const wasThere = sent.some((old) => old.step === step && old.field === field.name);
    if (form === 'part' && (call.foreign || !(isFresh || wasThere))) return false;
    // A submit button sends its own text, which may be reworded.
    if (kind === 'pressed')
      return field.name !== 'path' && (holdsAmount(field) || (!isOwn && !!input.list) || !!input.codes?.length);
    if (isLikely(field)) return true;
    if (kind === 'ticked' && isFlag(field)) return isOwn && call.fields.filter(isFlag).length === 1;
    // A short value turns up anywhere by chance.
    return isFresh || (field.words.length > 3 && !sent.some((old) => old.step === step));
  });
  hits.sort(
    (one, other) =>
      Number(isLikely(other.field)) - Number(isLikely(one.field)) ||
      byStrength(one.form, other.form) ||
      Number(one.field.name === 'path') - Number(other.field.name === 'path'),
  );
  const [best] = hits;
  if (!best || (hits.length > 1 && best.field.words.length < 3 && !isLikely(best.field))) return undefined;
  return { field: best.field.name, step, ...(best.form !== 'same' && { as: best.form }) };
}

function recordFrom(input: Input, call: Call, records: Records): SentValue | undefined {
  const { own } = recordsIn(call, input, records);
  const field =
    own.find(({ name }) => namesId(name)) ??
    own.find(({ name, value }) => value.length >= MIN_ID_LENGTH || /^\d+$/.test(leafOf(name)));
  return field && { field: field.name, step: input.step, as: 'record' };
}

function valuesIn(call: Call, history: History): SentValue[] {
  const { inputs, fresh, records } = history;
  const sends = inputs.flatMap((input): SentValue | [] => {
    const isFresh = fresh.includes(input);
    if (input.kind === 'pressed' && !isFresh) return [];
    const record = isFresh && call.role === 'write' ? recordFrom(input, call, records) : undefined;
    const value = valueFrom(input, call, history);
    return (input.kind === 'pressed' ? (record ?? value) : (value ?? record)) ?? [];
  });
  // A field holds the last value that it was given, unless it is a list or is made of parts.
  const replaces = (later: SentValue, one: SentValue): boolean =>
    later.field === one.field &&
    call.fields.filter(({ name }) => name === one.field).length === 1 &&
    one.as !== 'part' &&
    later.as === one.as;
  const latest = sends.filter((one, index) => !sends.slice(index + 1).some((later) => replaces(later, one)));
  const amounts =
    call.role === 'write' && call.fields.length <= 4 * MAX_OWN_FIELDS ? call.fields.filter(holdsAmount) : [];
  for (const field of amounts) {
    const form =
      !latest.some((known) => known.field === field.name) && numberForm(inputs.at(-1)?.numbers ?? [], field.value);
    if (form) latest.push({ field: field.name, ...(form === 'cents' && { as: form }), hash: valueHash(field) });
  }
  return latest.slice(-MAX_VALUES);
}

/** A part of a path or a key that a person typed, or that names a row or a record, is data. */
function withoutData(text: string, { inputs, records }: History): string {
  const data = inputs.flatMap(({ kind, texts, list, rowKey }) => [
    ...(kind === 'typed' ? texts.map(hashOf) : []),
    ...Object.keys((rowKey && list?.rows) ?? {}),
  ]);
  const isData = (part: string): boolean => data.includes(hashOf(part));
  return text
    .replace(/(?<=\/[^/]+\/)[^/]+/g, (segment) => (isData(segment) || records.isId(segment) ? '*' : segment))
    .replace(/(?<=[/.])[^/.]+(\.\w+$)?/g, (part) => (isData(part) ? '*' : part));
}

/** Undefined for a call that proves nothing: a read, telemetry, or a message or a request to another site with no value in it. */
function writeOf({ call, trigger }: Caused, history: History): Write | undefined {
  if (call.role === 'read') return undefined;
  const sends = valuesIn(call, history);
  const hasValues = sends.some(({ step }) => step);
  const isBystander = call.role === 'telemetry' || call.foreign || call.request.startsWith('WS');
  if (isBystander && !hasValues && (call.role === 'telemetry' || !namesAction(call))) return undefined;

  const { operation, answer } = call;
  const endpoint = { request: withoutData(call.request, history), ...(operation && { operation }) };
  const saysNothing = !sends.length && !namesAction(call);
  const mayBeRead = typeof answer === 'object' && answer.isList && call.request.startsWith('POST');
  // A refusal that no value explains may be a race in the app, or a probe.
  if ((saysNothing && (mayBeRead || trigger !== 'input')) || (isRefused(call) && !sends.length))
    return { ...endpoint, timing: 'optional' };
  const fixed = fixedFields(call, sends).map((field) => [field.name, valueHash(field)] as const);
  return {
    ...endpoint,
    ...(typeof answer === 'object' && { answer: answer.refused ? 'refused' : 'accepted' }),
    ...(trigger === 'later' && { timing: 'late' }),
    ...(sends.length && { sends }),
    ...(fixed.length && { fixed: Object.fromEntries(fixed) }),
  };
}

/** Those that are alike become one. */
export function writesOf(calls: readonly Caused[], history: History, earlier: readonly Write[] = []): Write[] {
  const writes = new Map<string, Write>();
  for (const write of [...earlier, ...calls.flatMap((caused) => writeOf(caused, history) ?? [])]) {
    const key = JSON.stringify([write.request, write.operation, write.sends]);
    const known = writes.get(key);
    // A refusal that the app then repeats is a retry, as after a token has run out.
    const times = known && known.answer !== 'refused' && !known.timing && !write.timing && (known.times ?? 1) + 1;
    if (times) writes.set(key, { ...known, times });
    else if (known ? known.timing || known.answer === 'refused' : writes.size < MAX_WRITES) writes.set(key, write);
  }
  return [...writes.values()];
}
