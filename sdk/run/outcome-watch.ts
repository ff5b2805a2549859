// Checks each step's outcome as a run goes, guards the writes of healed steps, and learns outcomes when asked.
import type { ElementHandle } from '../injected/remote.js';
import type { Found } from '../locate/lookup.js';
import type { Outcomes, Write } from '../model/outcome.js';
import { HealError, type Problem } from '../model/problem.js';
import type { Doubt } from '../model/resolution.js';
import type { RunEventBody } from '../model/run.js';
import type { RunSettings } from '../model/settings.js';
import { ownId, type Step } from '../model/step.js';
import type { Target } from '../model/target.js';
import type { Call } from '../outcome/calls.js';
import type { Difference } from '../outcome/compare-call.js';
import { changedAsRecorded } from '../outcome/compare-page.js';
import { reasonToDrop } from '../outcome/compare-writes.js';
import { maskOutcome } from '../outcome/mask.js';
import type { PageQuery } from '../outcome/page-view.js';
import { OutcomeCheck } from './outcome-check.js';
import { RunSpans, type RunSpan, type SpanSetting } from './run-spans.js';
import { givesInput, ownWrites, witnessFor, type Witness } from './witness.js';
import { WriteGuard } from './write-guard.js';
import { LaggingTexts } from './lagging-texts.js';

/** Waits a moment. False when the time is up. */
export type Pause = () => Promise<boolean>;

const ONLY_TEXTS: PageQuery = { typed: [], rows: [], texts: 'in any cut' };

const differs = (what: string, why: string, next: string): Problem => ({ code: 'outcome-differs', what, why, next });

const changed = ({ text, isRefusal }: Difference): Problem =>
  differs(
    text,
    'The step does something else than when it was recorded.',
    `Fix the app. If it changed on purpose, accept the new outcome in the runner page${isRefusal ? '' : ', or with `heal run --update`'}.`,
  );

const PICK_AGAIN =
  'If its element is gone, the app has a bug. If it changed on purpose, pick the element again or record the step again.';

export class OutcomeWatch {
  readonly spans: RunSpans;
  readonly #steps: readonly Step[];
  readonly #run: SpanSetting;
  readonly #mode: NonNullable<RunSettings['outcomes']>;
  readonly #check: OutcomeCheck;
  readonly #guard: WriteGuard;
  /** The steps that outcomes refer to. */
  readonly #referred: Set<string | undefined>;
  readonly #lagging = new LaggingTexts();
  readonly #confirmed = new Set<string>();
  readonly #changed: Outcomes = {};
  readonly #lagOutcomes: Outcomes = {};
  readonly #warnings = new Set<string>();
  #newWarnings: string[] = [];
  #late: { write: Write; span: RunSpan }[] = [];
  /** The healed steps that no write has followed yet, with the witness of each that was tried. */
  readonly #healed = new Map<RunSpan, Witness | undefined>();
  #witness: Witness | undefined;
  #passed: Call[] = [];
  #isRead = false;
  #navigations = 0;

  /** `steps` are those of the whole flow. An agent's session has none, and only learns. */
  constructor(steps: readonly Step[], run: SpanSetting, mode: RunSettings['outcomes'] = 'check') {
    [this.#steps, this.#run, this.#mode] = [steps, run, mode];
    const sentBy = ({ outcome }: Step) => outcome?.writes?.flatMap(({ sends = [] }) => sends) ?? [];
    const lastWithRecord = steps.findLastIndex((step) => sentBy(step).some(({ as }) => as === 'record'));
    this.#referred = new Set(
      steps.flatMap((step) => [...sentBy(step), ...(step.outcome?.rows ?? [])].map((one) => one.step)),
    );
    this.spans = new RunSpans(run, () => mode === 'learn' || (this.spans.last?.number ?? 0) <= lastWithRecord);
    this.#check = new OutcomeCheck(steps, this.spans, run.stage);
    this.#guard = new WriteGuard(run.stage, run.baseUrl, (call) => this.#judge(call));
  }

  #isChecked({ outcome, checkOutcome }: Step): boolean {
    return !!outcome && checkOutcome !== false;
  }

  #judge(call: Call): string | undefined {
    const span = this.spans.last;
    if (!span || !this.#isChecked(span.step)) return undefined;
    const tried = [...this.#healed].filter(([, witness]) => witness);
    const reason = reasonToDrop(call, {
      ...this.#check.settingFor(span),
      earlier: this.#passed,
      isTrial: tried.some(([one, witness]) => witness === 'opens' || (one === span && witness !== 'value')),
      mustArrive: tried.flatMap(([{ input }, witness]) => (witness === 'value' ? input.step : [])),
    });
    this.#passed.push(call);
    return reason;
  }

  /** Set once the guard has dropped a write. That is why the step failed, whatever it ran into afterwards. */
  get dropped(): Problem | undefined {
    const { reason } = this.#guard;
    const steps = [...this.#healed.keys()].map(({ label }) => label).join(' and ');
    return reason
      ? differs(reason, `Heal dropped the request, since the element of step ${steps} had changed.`, PICK_AGAIN)
      : undefined;
  }

  /** What a failed step most likely ran into. */
  get earlierProblem(): Problem | undefined {
    const { missing } = this.#lagging;
    return this.dropped ?? (missing && changed(missing.difference));
  }

  async #lookForLagging(): Promise<void> {
    this.#newWarnings.push(...(await this.#lagging.look(this.#run.stage, this.spans.all)));
  }

  /** Before a step that gives input. What the app has done late for the one before still counts. */
  async begin(step: Step, number: number, leavesPage: boolean, pause: Pause): Promise<void> {
    if (leavesPage) while (this.#lateDifferences().length && (await pause()));
    await this.#close();
    if (!this.#healed.size) await this.#guard.disarm();
    this.spans.begin(step, number);
    [this.#witness, this.#passed, this.#isRead] = [undefined, [], false];
    this.#navigations = (await this.#run.stage.activity()).navigations;
  }

  /** For a step that has begun and then done nothing. */
  forgetStep(): void {
    const span = this.spans.last;
    if (!span) return;
    this.spans.isActing = false;
    this.#healed.delete(span);
    span.step = { ...span.step, id: '', outcome: undefined };
    span.input = { ...span.input, step: '' };
  }

  async #close(): Promise<void> {
    const span = this.spans.last;
    if (!span) return;
    if (this.#mode === 'learn') await this.spans.learn().catch(() => undefined);
    await this.#lookForLagging();
    if (!this.#isChecked(span.step) || this.#changed[span.step.id]) return;
    const { differences, accepted } = await this.#check.compare(span, this.#navigations, false);
    this.#settle(
      span,
      differences.filter(({ level }) => level !== 'pending'),
      accepted,
    );
  }

  async mayTry(doubt: Doubt): Promise<boolean> {
    const span = this.spans.last;
    const { stage } = this.#run;
    if (!span || !stage.interceptor || !this.#isChecked(span.step)) return false;
    const isShown = async (target: Target): Promise<boolean> => {
      const found = await stage.find(target, { heal: true, threshold: 0.5, trial: true });
      return 'element' in found && found.element.call('isShown');
    };
    this.#witness = await witnessFor(span.step, this.#steps.slice(span.number), doubt, isShown);
    if (this.#witness === 'texts') span.textsBefore = (await stage.call('readPage', ONLY_TEXTS)).texts;
    return !!this.#witness;
  }

  /** Before the step acts on its element. */
  async onFound(target: Target, { element, status, tried, now }: Found<ElementHandle>, isMain: boolean): Promise<void> {
    const span = this.spans.last as RunSpan;
    const writes = span.step.outcome?.writes ?? [];
    if (status === 'healed' && this.#isChecked(span.step) && (tried || !this.#healed.has(span))) {
      this.#healed.set(span, tried && this.#witness);
      const sockets = this.#steps.slice(span.number - 1).find((step) => ownWrites(step).length)?.outcome?.writes;
      await this.#guard.arm(!!sockets?.some(({ request, timing }) => !timing && request.startsWith('WS')));
    }
    if (this.#isRead || !isMain) return;
    this.#isRead = true;
    const numbers = this.#mode === 'learn' || writes.some(({ sends }) => sends?.some(({ hash }) => hash));
    const isNeeded =
      numbers || this.#referred.has(ownId(span.step.id)) || (span.input.kind !== 'pressed' && writes.length > 0);
    const described = target.fingerprint ? target : { ...target, ...now };
    if (isNeeded) await this.spans.read(described, element, { numbers, isTrial: !!tried });
  }

  /** Throws for a fault, unless the run accepts it. */
  #settle(span: RunSpan, differences: readonly Difference[], accepted: () => Outcomes[string]): void {
    const faults = differences.filter(({ level }) => level !== 'doubt');
    const fault = faults.find(({ level }) => level === 'fault') ?? faults[0];
    const isAccepted = this.#mode === 'accept' && !this.#healed.has(span) && !faults.some(({ isRefusal }) => isRefusal);
    const told = fault && !isAccepted ? [] : differences.filter(({ text }) => !this.#warnings.has(text));
    if (fault ?? (isAccepted && told.length))
      this.#changed[span.step.id] = maskOutcome(accepted(), this.#run.redactor.pageText);
    if (fault && !isAccepted) throw new HealError(changed(fault));
    for (const { text } of told) this.#warnings.add(text);
    this.#newWarnings.push(...told.map(({ text }) => text));
  }

  /** What could not be told from a harmless change since the last time, or was accepted. */
  takeWarnings(): string[] {
    return this.#newWarnings.splice(0);
  }

  async #hasRecordedTexts(span: RunSpan): Promise<boolean> {
    const { texts } = await this.#run.stage.call('readPage', ONLY_TEXTS);
    return !!span.textsBefore && !!texts && changedAsRecorded(span.step.outcome ?? {}, span.textsBefore, texts);
  }

  /** After the step has acted: waits until the app has done what it did in the recording. */
  async verify(pause: Pause): Promise<void> {
    const span = this.spans.last as RunSpan;
    this.spans.isActing = false;
    if (this.#mode === 'learn') await this.spans.learn().catch(() => undefined);
    // A box that was ticked already was not pressed.
    if (span.input.kind === 'ticked' && span.input.unchanged) span.step = { ...span.step, outcome: {} };
    if (!this.#isChecked(span.step)) return;
    const goesByTexts = this.#healed.get(span) === 'texts';
    for (let isLastTry = false; ; isLastTry = !(await pause())) {
      if (this.dropped) throw new HealError(this.dropped);
      const { differences, confirms, proves, accepted } = await this.#check.compare(span, this.#navigations, true);
      const hasTexts = goesByTexts && (await this.#hasRecordedTexts(span));
      const isOpen = differences.some(({ level }) => level === 'pending') || (goesByTexts && !hasTexts);
      if (isOpen && !isLastTry && !differences.some(({ level }) => level === 'fault')) continue;
      const mayLag = this.#mode !== 'accept' && span.number < this.#steps.findLastIndex(givesInput) + 1;
      const faults = differences.filter(({ level }) => level !== 'doubt');
      if (mayLag && this.#lagging.adopt(span, faults)) this.#lagOutcomes[span.step.id] = accepted();
      else this.#settle(span, differences, accepted);
      this.#late.push(
        ...(span.step.outcome?.writes ?? [])
          .filter(({ timing }) => timing === 'late')
          .map((write) => ({ write, span })),
      );
      return this.#confirm(span, confirms, hasTexts ? [span.input.step] : proves);
    }
  }

  /** A heal stays guarded until a write has followed it. */
  #confirm(span: RunSpan, confirms: readonly string[], proves: readonly string[]): void {
    const writes = ownWrites(span.step);
    for (const [one, witness] of this.#healed) {
      const { step } = one.input;
      const isProved =
        witness === 'reveals' ? one !== span : proves.includes(witness === 'opens' ? span.input.step : step);
      const isSentNow = writes.some(({ sends }) => sends?.some((sent) => sent.step === step));
      const isDue =
        witness === 'value' ? isSentNow : witness === 'texts' || (witness !== 'reveals' && writes.length > 0);
      if (witness && isDue && !isProved) throw new HealError(this.#unconfirmed(one));
      if (witness ? isProved : confirms.includes(step)) this.#confirmed.add(one.step.id);
      if (witness && isProved) this.#healed.set(one, undefined);
      if (writes.length && !this.#healed.get(one)) this.#healed.delete(one);
    }
  }

  #unconfirmed({ input, label }: RunSpan): Problem {
    const why = 'Heal tried the likeliest element, and the app did not then do what it did in the recording.';
    return {
      code: 'target-missing',
      what: `Could not find ${input.control}, of step ${label}.`,
      why,
      next: PICK_AGAIN,
    };
  }

  #lateDifferences(): { span: RunSpan; write: Write; difference: Difference }[] {
    const open = this.#late.flatMap((late) => {
      const difference = this.#check.lateDifference(late.write, late.span);
      return difference ? { ...late, difference } : [];
    });
    this.#late = open;
    return open;
  }

  /** After the last step. */
  async finish(pause: Pause): Promise<void> {
    while (this.#lateDifferences().length && !this.dropped && (await pause()));
    if (this.dropped) throw new HealError(this.dropped);
    await this.#close();
    if (this.earlierProblem) throw new HealError(this.earlierProblem);
    for (const { span, write, difference } of this.#lateDifferences()) {
      const outcome = this.#changed[span.step.id] ?? span.step.outcome;
      this.#settle(span, [difference], () => ({
        ...outcome,
        writes: outcome?.writes?.filter((other) => other !== write),
      }));
    }
    for (const [span, witness] of this.#healed) if (witness) throw new HealError(this.#unconfirmed(span));
  }

  async end(): Promise<RunEventBody> {
    this.spans.stop();
    await this.#guard.disarm();
    const lagged = this.#lagging.missing?.span.step.id;
    if (lagged) this.#changed[lagged] = maskOutcome(this.#lagOutcomes[lagged] ?? {}, this.#run.redactor.pageText);
    const learned = Object.entries(this.#mode === 'learn' ? this.spans.learned() : {});
    const lacking = learned.filter(([id]) => this.#steps.some((step) => step.id === id && !step.outcome));
    return {
      type: 'outcomes',
      confirmed: [...this.#confirmed],
      changed: this.#changed,
      learned: Object.fromEntries(lacking),
    };
  }
}
