// Compares one step of a run with its recorded outcome.
import { excerpt } from '../commands/descriptions.js';
import type { Activity } from '../model/activity.js';
import type { Outcome, Write } from '../model/outcome.js';
import { isTyping, type Step } from '../model/step.js';
import { isRefused } from '../outcome/calls.js';
import { compareCall, likeness, type Difference } from '../outcome/compare-call.js';
import { comparePage, queryOf } from '../outcome/compare-page.js';
import { compareWrites, type WriteSetting } from '../outcome/compare-writes.js';
import { historyOf, MAX_SPANS } from '../outcome/observe-span.js';
import { endpointText } from '../outcome/operations.js';
import { writesOf } from '../outcome/writes.js';
import type { Stage } from '../stage/stage.js';
import type { RunSpan, RunSpans } from './run-spans.js';
import { givesInput, ownWrites } from './witness.js';

export interface Comparison {
  differences: Difference[];
  confirms: string[];
  proves: string[];
  /** The outcome that would fit what the step did, and differs least from the recorded one. */
  accepted(): Outcome;
}

export class OutcomeCheck {
  readonly #steps: readonly Step[];
  readonly #spans: RunSpans;
  readonly #stage: Stage;
  readonly #anyTime: Write[];
  /** Errors that have shown without failing a step, as a banner on each page does. */
  readonly #knownErrors = new Set<string>();

  constructor(steps: readonly Step[], spans: RunSpans, stage: Stage) {
    this.#steps = steps;
    this.#spans = spans;
    this.#stage = stage;
    this.#anyTime = steps.flatMap(({ outcome }) => outcome?.writes?.filter(({ timing }) => timing) ?? []);
  }

  settingFor({ step, input, number }: RunSpan): WriteSetting {
    const { inputOf, records } = this.#spans;
    const next = this.#steps.slice(number).find(givesInput);
    const early = next && isTyping(step) ? ownWrites(next) : [];
    return { inputOf, records, input, expected: ownWrites(step), tolerated: [...this.#anyTime, ...early] };
  }

  /** A field may complain while it is half typed, and a page that one signs in to may have any banner. */
  #errorShown({ step, input }: RunSpan, { messages }: Activity, hasNavigated: boolean): Difference | [] {
    const errors = messages.filter(({ isError, isShown, text }) => isError && isShown && !this.#knownErrors.has(text));
    const [error] = errors;
    const { message } = step.outcome ?? {};
    const before = this.#spans.all.at(-2)?.step;
    const isExpected =
      message === 'error' || isTyping(step) || (before && isTyping(before) && before.outcome?.message === 'error');
    const sendsSecret = ownWrites(step).some(({ sends }) =>
      sends?.some((sent) => this.#spans.inputOf(sent.step)?.secret),
    );
    const isFault = !hasNavigated || (ownWrites(step).length > 0 && (!!message || !sendsSecret));
    if (isExpected || !isFault) for (const { text } of errors) this.#knownErrors.add(text);
    if (!error || isExpected) return [];
    const text = `After ${input.control}, the page shows an error that the recording did not: ${excerpt(error.text)}.`;
    return { level: isFault ? 'fault' : 'doubt', text, isRefusal: true };
  }

  /** `withPage` is false for a second look, once later steps may have changed the page. */
  async compare(span: RunSpan, navigationsBefore: number, withPage: boolean): Promise<Comparison> {
    const spans = this.#spans;
    const outcome = span.step.outcome ?? {};
    await spans.traffic.idle();
    const before = spans.all.at(-2);
    const early = before && !ownWrites(before.step).length ? before.calls.map(({ call }) => call) : [];
    const calls = span.calls.map(({ call }) => call);
    // A page that loads asks for what it likes.
    const isLoad = span.step.args.url !== undefined || span.step.command === 'reload';
    const writes = compareWrites(this.#stage.observer && !isLoad ? calls : [], early, {
      ...this.settingFor(span),
      ...(!this.#stage.observer && { expected: [] }),
    });
    const hasFacts = withPage && !!(outcome.shows ?? outcome.rows);
    const page =
      hasFacts && comparePage(outcome, span.input, await this.#stage.call('readPage', queryOf(outcome, spans)), spans);
    const activity = await this.#stage.activity();
    const errors = [this.#errorShown(span, activity, isLoad || activity.navigations > navigationsBefore)].flat();
    return {
      differences: [...writes.differences, ...errors, ...(page ? page.differences : [])],
      confirms: [...writes.confirms, ...(page ? page.confirms : [])],
      proves: writes.proves,
      accepted: () => {
        const { writes: recorded = [], shows, rows, message, texts } = outcome;
        const now = writesOf(span.calls, historyOf(spans.all.slice(-MAX_SPANS), spans.records)).filter(
          ({ timing }) => !timing,
        );
        const all = writes.differences.length ? [...now, ...recorded.filter(({ timing }) => timing)] : recorded;
        const facts = Object.entries({ writes: all, ...(page ? page.met : { shows, rows }) }).filter(
          ([, list]) => list?.length,
        );
        return { ...Object.fromEntries(facts), message: errors.length ? 'error' : message, texts };
      },
    };
  }

  /** For a write that may come during any later step. Undefined once it has. */
  lateDifference(write: Write, from: RunSpan): Difference | undefined {
    const spans = this.#spans;
    const given = (write.sends ?? []).flatMap(({ step }) => spans.inputOf(step) ?? []);
    if (!this.#stage.observer || (write.sends && given.every(({ unchanged }) => unchanged))) return undefined;
    const calls = spans.all
      .slice(Math.max(0, spans.all.indexOf(from) - 1))
      .flatMap((span) => span.calls.map(({ call }) => call));
    const sent = calls.filter((call) => likeness(write, call, from.input, spans));
    const compared = sent.map((call) => ({ call, ...compareCall(write, call, from.input, spans) }));
    const whole = compared
      .filter(({ differences }) => differences.every(({ level }) => level === 'doubt'))
      .map(({ call }) => call);
    if (whole.some((call) => (call.answer ? !isRefused(call) : !write.answer || call.request.startsWith('WS'))))
      return undefined;
    const what = `After ${from.input.control}, the app`;
    if (whole.length)
      return {
        level: 'pending',
        text: `${what} sent ${endpointText(write)}, which was not accepted.`,
        isRefusal: true,
      };
    return {
      level: 'pending',
      text: compared.at(-1)?.differences[0]?.text ?? `${what} did not send ${endpointText(write)}.`,
    };
  }
}
