// What each step of a run gave the app, and what the app sent for it.
import type { ElementHandle } from '../injected/remote.js';
import type { Outcomes } from '../model/outcome.js';
import { ownId, type Step } from '../model/step.js';
import type { Target } from '../model/target.js';
import { expand, variablesIn, type Variables } from '../model/variables.js';
import { Traffic } from '../observe/traffic.js';
import { outcomesOf } from '../outcome/background.js';
import type { Sources } from '../outcome/compare-call.js';
import { controlQueryOf, inputOf, type Templates } from '../outcome/inputs.js';
import { maskOutcome } from '../outcome/mask.js';
import { MAX_SPANS, noteMessage, notePage, noteWrites, pageQueryOf } from '../outcome/observe-span.js';
import type { Span, Trigger } from '../outcome/span.js';
import { hashOf } from '../outcome/values.js';
import type { Redactor } from '../secrets/redactor.js';
import type { Stage } from '../stage/stage.js';

export interface SpanSetting {
  stage: Stage;
  baseUrl: string;
  variables: Variables;
  secrets: ReadonlySet<string>;
  redactor: Redactor;
  stepLabel?: string;
}

export interface RunSpan extends Span {
  /** The step's place in the run, and its number as the editor shows it. */
  number: number;
  label: string;
}

export class RunSpans implements Sources {
  readonly all: RunSpan[] = [];
  readonly traffic: Traffic<{ span: RunSpan; trigger: Trigger }>;
  readonly stop: () => void;
  /** The last step has not ended yet, so what the app sends is its answer. */
  isActing = false;
  readonly #run: SpanSetting;
  readonly #templates: Templates;
  #texts: string[] | undefined;

  constructor(run: SpanSetting, readsRecords: () => boolean) {
    this.#run = run;
    this.#templates = {
      expand: (template) =>
        variablesIn(template).every((name) => Object.hasOwn(run.variables, name))
          ? expand(template, run.variables)
          : '',
      isSecret: (template) => variablesIn(template).some((name) => run.secrets.has(name)),
    };
    const cause = (): { span: RunSpan; trigger: Trigger } | undefined => {
      const span = this.last;
      const isFirst = span?.calls.every(({ call }) => !call.answer) && span.step.args.url === undefined;
      return span && { span, trigger: !this.isActing ? 'later' : isFirst ? 'input' : 'answer' };
    };
    this.traffic = new Traffic({
      get appUrl() {
        return run.baseUrl;
      },
      readsRecords,
      cause,
      onCall: (call, { span, trigger }) => void span.calls.push({ call, trigger }),
    });
    this.stop = run.stage.observer?.listen(this.traffic.note) ?? (() => undefined);
  }

  get last(): RunSpan | undefined {
    return this.all.at(-1);
  }

  get records(): Sources['records'] {
    return this.traffic.records;
  }

  readonly inputOf: Sources['inputOf'] = (step) => {
    const span = this.all.findLast(({ input }) => input.step === step);
    return span && { ...span.input, label: span.label };
  };

  begin(step: Step, number: number): void {
    // Their bodies are no longer needed.
    const old = this.all.at(-MAX_SPANS);
    if (old) old.calls = [];
    this.all.push({
      step,
      number,
      label: this.#run.stepLabel ?? `${number}`,
      input: inputOf(step, this.#templates),
      notes: {},
      calls: [],
      textsBefore: this.#texts,
    });
    this.#texts = undefined;
    this.isActing = true;
  }

  /** For a step that has found its element and not acted yet. An element that is tried cannot vouch for its own value. */
  async read(
    target: Target,
    element: ElementHandle,
    { numbers, isTrial }: { numbers: boolean; isTrial: boolean },
  ): Promise<void> {
    const span = this.last as RunSpan;
    const input = inputOf({ ...span.step, args: { ...span.step.args, target } }, this.#templates);
    const reading = await element.call('readControl', { ...controlQueryOf(input), numbers }).catch(() => ({}));
    const code = target.fingerprint?.attributes?.value;
    const isChoice = isTrial && !span.step.args.options;
    span.input = { ...input, ...reading, ...(isChoice && { codes: code ? [hashOf(code)] : [] }) };
  }

  /** Works out the last step's outcome, as the recorder would. */
  async learn(): Promise<void> {
    const { last, records } = this;
    if (!last) return;
    const { stage } = this.#run;
    const spans = this.all.slice(-MAX_SPANS);
    await this.traffic.idle();
    last.notes.seen ??= {};
    noteWrites(spans, records);
    for (const message of (await stage.activity()).messages) noteMessage(last, message);
    const view = await stage.call('readPage', pageQueryOf(spans, records));
    notePage(spans, records, view);
    this.#texts = view.texts;
  }

  /** A step that ran more than once may do something else each time. */
  learned(): Outcomes {
    const isSingle = ({ input }: Span): boolean =>
      this.all.filter(({ step }) => ownId(step.id) === input.step).length === 1;
    const entries = outcomesOf(this.all).flatMap((outcome, index) => {
      const span = this.all[index] as Span;
      return outcome && isSingle(span)
        ? [[span.step.id, maskOutcome(outcome, this.#run.redactor.pageText)] as const]
        : [];
    });
    return Object.fromEntries(entries);
  }
}
