// Compares all that a step sent with its recorded writes.
import type { Write } from '../model/outcome.js';
import { goesTo, isRefused, type Call } from './calls.js';
import { compareCall, likeness, type Difference, type Sources } from './compare-call.js';
import type { Input } from './inputs.js';
import { doesOtherwise, doesTheSame, endpointText, namesAction } from './operations.js';

export interface WriteSetting extends Sources {
  /** The step's own input. */
  input: Input;
  /** Its recorded writes that come at once. */
  expected: readonly Write[];
  /** Those that the app may send at any time, or for the steps next to this one. */
  tolerated: readonly Write[];
}

export interface WriteComparison {
  differences: Difference[];
  /** The steps that this shows to have done what they did in the recording. */
  confirms: string[];
  /** Those for which it shows that beyond doubt. */
  proves: string[];
}

/** The best fit for each call. Of two writes to one endpoint, that with more of its values. */
function writeFor(call: Call, setting: WriteSetting): Write | undefined {
  const score = (write: Write): number => {
    const fit = likeness(write, call, setting.input, setting);
    return fit && fit + compareCall(write, call, setting.input, setting).carried / 100;
  };
  const [best] = setting.expected.map((write) => ({ write, score: score(write) })).sort((a, b) => b.score - a.score);
  const isOthers = best && best.score < 3 && setting.tolerated.some((write) => goesTo(call, write));
  return best?.score && !isOthers ? best.write : undefined;
}

/** A write of the app's own that the recording does not explain. */
const isUnexplained = (call: Call, { tolerated }: WriteSetting): boolean =>
  call.role === 'write' &&
  !call.foreign &&
  !tolerated.some((write) => goesTo(call, write) || doesTheSame(write, call)) &&
  (!call.request.startsWith('WS') || namesAction(call));

function answerDifference(write: Write, calls: readonly Call[], { control }: Input): Difference | [] {
  const last = calls.at(-1) as Call;
  const sent = `${control} sent ${endpointText(last)}`;
  if (!last.answer)
    return write.answer && !last.request.startsWith('WS')
      ? { level: 'pending', text: `${sent}, which got no answer.` }
      : [];
  if (typeof last.answer !== 'object') return [];
  const { status, refused } = last.answer;
  if (write.answer === 'refused') {
    const hasValues = write.sends?.some(({ as }) => as !== 'record');
    return refused
      ? []
      : {
          level: hasValues ? 'fault' : 'doubt',
          text: `${sent}, which was accepted, and was refused in the recording.`,
        };
  }
  const how = status >= 400 ? `was answered with ${status}` : status ? 'was refused in its answer' : 'got no answer';
  // The app may try again, as after a token has run out.
  return refused
    ? { level: status === 401 ? 'pending' : 'fault', text: `${sent}, which ${how}.`, isRefusal: true }
    : [];
}

function repeats(write: Write, calls: readonly Call[], { control }: Input): Difference | [] {
  const done = calls.filter((call) => !isRefused(call) && goesTo(call, calls[0] as Call) && call.role === 'write');
  const times = write.times ?? 1;
  if (done.length <= times) return [];
  const isHarmless =
    done.some((call) => call.hasIdempotencyKey || !/^(POST|WS)/.test(call.request)) ||
    !(write.sends ?? namesAction(write));
  const text = `${control} sent ${endpointText(write)} ${done.length} times, and ${times === 1 ? 'once' : `${times} times`} in the recording.`;
  return { level: isHarmless ? 'doubt' : 'fault', text };
}

function missing(write: Write, others: readonly Call[], setting: WriteSetting): Difference | [] {
  const { input, inputOf } = setting;
  const given = (write.sends ?? []).flatMap(({ step }) => inputOf(step) ?? []).filter(({ kind }) => kind !== 'pressed');
  if (write.answer === 'refused' && !given.length) return [];
  // An app need not save what has not changed.
  if (given.length && given.every(({ unchanged }) => unchanged)) return [];
  const opposite = others.find((call) => doesOtherwise(write, call));
  const other = opposite ?? others[0];
  if (!other) return { level: 'pending', text: `${input.control} did not send ${endpointText(write)}.` };
  const text = `${input.control} sent ${endpointText(other)} in place of ${endpointText(write)}.`;
  // Without values, nothing tells a moved endpoint from another one.
  return { level: opposite ? 'fault' : given.length ? 'pending' : 'doubt', text };
}

/** `before` are the calls of the step before that nothing there explained: a timer may fire a step earlier than it did. */
export function compareWrites(calls: readonly Call[], before: readonly Call[], setting: WriteSetting): WriteComparison {
  const { input, expected } = setting;
  const fits = new Map(calls.map((call) => [call, writeFor(call, setting)]));
  const others = calls.filter((call) => !fits.get(call) && isUnexplained(call, setting));
  const result: WriteComparison = { differences: [], confirms: [], proves: [] };
  let isSubstituted = false;
  for (const write of expected) {
    const all = calls.filter((call) => fits.get(call) === write);
    const own = all.some(({ role }) => role === 'write') ? all.filter(({ role }) => role === 'write') : all;
    if (!own.length) {
      const isElsewhere = [...before, ...calls].some(
        (call) => goesTo(call, write) && !compareCall(write, call, input, setting).differences.length,
      );
      const difference = isElsewhere ? [] : [missing(write, others, setting)].flat();
      isSubstituted ||= difference.length > 0;
      result.differences.push(...difference);
      continue;
    }
    const [best] = own
      .map((call) => compareCall(write, call, input, setting))
      .sort((a, b) => a.differences.length - b.differences.length || b.carried - a.carried);
    const differences = [
      ...(best?.differences ?? []),
      answerDifference(write, own, input),
      repeats(write, own, input),
    ].flat();
    result.differences.push(...differences);
    if (differences.length || !best) continue;
    result.confirms.push(input.step, ...best.arrived);
    result.proves.push(
      ...(best.isExact ? [input.step] : []),
      ...best.arrived.filter((step) => step !== input.step || best.isExact),
    );
  }
  for (const call of isSubstituted ? [] : others) {
    const isRead = typeof call.answer === 'object' && call.answer.isList && !namesAction(call);
    const text = `${input.control} also sent ${endpointText(call)}, which the recording did not.`;
    if (!isRead) result.differences.push({ level: namesAction(call) ? 'fault' : 'doubt', text });
  }
  return result;
}

export interface GuardSetting extends WriteSetting {
  /** The calls of the step that have been let through. */
  earlier: readonly Call[];
  /** The element is being tried, so any doubt stops the write. */
  isTrial: boolean;
  /** Steps whose fields were tried. Their values have to be where they were. */
  mustArrive: readonly string[];
}

/** Why a write that follows a heal must not leave the browser. */
export function reasonToDrop(call: Call, setting: GuardSetting): string | undefined {
  const { input, expected, earlier, isTrial } = setting;
  const write = call.role === 'write' ? writeFor(call, setting) : undefined;
  const sends = `${input.control} was about to send ${endpointText(call)}`;
  if (write) {
    const { differences, isExact, arrived } = compareCall(write, call, input, setting);
    const isLacking = write.sends?.some(
      ({ step = '' }) => setting.mustArrive.includes(step) && !arrived.includes(step),
    );
    const reason = differences.find(({ level, isOtherValue }) => level === 'fault' || isTrial || isOtherValue);
    if (reason) return reason.text.replace(' sent ', ' was about to send ');
    return isLacking || (isTrial && !isExact)
      ? `${sends}, which differs from the recorded ${endpointText(write)}.`
      : undefined;
  }
  if (!isUnexplained(call, setting)) return undefined;
  const awaited = expected.find((one) => !earlier.some((sent) => writeFor(sent, setting) === one));
  if (awaited) return `${sends} in place of ${endpointText(awaited)}.`;
  return namesAction(call) || (isTrial && !expected.length) ? `${sends}, which the recording did not.` : undefined;
}
