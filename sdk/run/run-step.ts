import { commandNamed, parseStep, targetsOf } from '../commands/catalogue.js';
import type { Attempt, CommandContext, CommandDefinition } from '../commands/command.js';
import { retarget } from '../healing/retarget.js';
import type { Files } from '../model/files.js';
import type { Fingerprint } from '../model/fingerprint.js';
import { HealError, problemOf, type Problem } from '../model/problem.js';
import { mapStrings, type Redactor } from '../secrets/redactor.js';
import type { Heal, PageEvent, RunEventBody, StepResult } from '../model/run.js';
import type { RunSettings } from '../model/settings.js';
import type { Step } from '../model/step.js';
import { isTarget, nameWith, WHOLE_PAGE, type Target } from '../model/target.js';
import { expand, textOf, variablesIn, type Variables } from '../model/variables.js';
import { USE_REAL_INPUT } from '../observe/blocked.js';
import type { DialogPolicy, Stage } from '../stage/stage.js';
import type { ElementHandle } from '../injected/remote.js';
import { Deadline, throwIfStopped } from './deadline.js';
import type { AiFallback } from './ai-fallback.js';
import { destinationOf, secretsSentBy, secretsWithin, type SecretGuard } from '../flow/secret-origins.js';
import { awaitEffects, refuseSurprises } from './step-effects.js';
import { isCovered } from '../flow/interruptions.js';
import { isAbsent } from './target-problems.js';
import { Targeting } from './targeting.js';
import { isCatchingUp, keepsPause, timeoutOf } from './pace.js';
import { withCause } from './failure-cause.js';
import type { OutcomeWatch } from './outcome-watch.js';
import { givesInput } from './witness.js';
import { maskFingerprint } from '../flow/stored-tokens.js';

/** What the steps of one run share. */
export interface RunState {
  stage: Stage;
  baseUrl: string;
  settings: RunSettings;
  signal: AbortSignal | undefined;
  files: Files;
  variables: Variables;
  /** The values of those that scripts have set, which need not be text. */
  values?: Readonly<Record<string, unknown>>;
  round?: number;
  /** The variables whose values are secret. */
  secrets: Set<string>;
  keepSecret(name: string, value: string): Promise<void>;
  redactor: Redactor;
  guardSecrets: SecretGuard;
  /** What the app has done since the last step that gave it input. */
  recentEvents: PageEvent[];
  /** That step, and its events while the next one has not acted yet. */
  lastInput?: Step;
  eventsBefore?: PageEvent[];
  /** The elements of the last few such steps. */
  pressed?: Fingerprint[];
  /** Unset: a dialog that the step does not list fails it. */
  otherDialogs?: DialogPolicy;
  /** The flow says which of its page loads the recorder missed. In another, it may have missed any that `goto` opens. */
  errorsRecorded?: boolean | undefined;
  /** What such a page said as it loaded. It may say so at each load. */
  missedDialogs?: string[];
  /** Left by a scroll step for the step after it. */
  scrollOn?: (() => Promise<boolean>) | undefined;
  aiFallback?: AiFallback;
  /** Unset where no outcome is checked or learned. */
  outcomes?: OutcomeWatch | undefined;
  /** The place of the step that is running, from 1, and its number as the editor shows it. */
  stepLabel?: string;
  stepNumber?: number;
  /** Set for a flow that saves a new value. */
  seenCodes?: Set<string> | undefined;
  hasNoServer?: boolean;
  emit(event: RunEventBody): void;
}

export type StepRunResult = Omit<StepResult, 'stepId' | 'description' | 'duration'>;

/** Gives the interruption whose element is on show, if there is one. */
type InterruptionDue = (isCovered: boolean) => Promise<Step | undefined>;

/** Ends a step that has not acted: for an interruption, or else since it is optional. */
class NotPerformed extends Error {
  constructor(readonly interruptedBy?: Step) {
    super();
  }
}

const PRESSED_LIMIT = 8;
const NOT_THERE = 'It is optional, and did not come this time.';

const expandAll = <T>(data: T, { variables }: RunState): T =>
  mapStrings(
    data,
    (text) => expand(text, variables),
    (_, value) => isTarget(value),
  );

export function withVariables(target: Target, run: RunState): Target {
  if (!target.fingerprint)
    return mapStrings(
      target,
      (text) => expand(text, run.variables),
      (key) => key === 'name',
    );
  if (!target.replace) return target;
  const replacements = expandAll(target.replace, run);
  const [history, rejected] = [target.history, target.rejected].map((fingerprints) =>
    fingerprints?.map((described) => retarget(described, replacements)),
  );
  const hovered = target.hovered && retarget(target.hovered, replacements);
  return { ...target, fingerprint: retarget(target.fingerprint, replacements), hovered, history, rejected };
}

function usesSecret(step: Step, { secrets }: RunState): boolean {
  const used: string[] = [];
  mapStrings(
    step.args,
    (text) => (used.push(...variablesIn(text)), text),
    (_, value) => isTarget(value),
  );
  return used.some((name) => secrets.has(name));
}

function requireCapabilities({ name, needs = [] }: CommandDefinition, stage: Stage): void {
  const lacking = needs.find((capability) => !stage.capabilities.has(capability));
  if (!lacking) return;
  const why = `It needs "${lacking}", which the ${stage.name} stage lacks.`;
  throw new HealError({ code: 'capability-missing', what: `"${name}" cannot run here.`, why, next: USE_REAL_INPUT });
}

export function keepTokens({ redactor, stage }: RunState, tokens: readonly string[]): void {
  redactor.addTokens(tokens);
  if (stage.capabilities.has('http-only-cookies')) stage.keepTokens?.(tokens);
}

/** The running of one step. */
class StepRun {
  readonly #step: Step;
  readonly #run: RunState;
  readonly #deadline: Deadline;
  readonly #targeting: Targeting;
  readonly #context: CommandContext;
  readonly #notes: string[] = [];
  readonly #interruptionDue: InterruptionDue | undefined;
  /** The step with its variables filled in. */
  #expanded: Step;
  /** The secrets that the step hands to a page. */
  #sent: string[] = [];
  #skipped = false;
  #wasSettled = false;
  /** It gives input, so it has an outcome. */
  #isWatched = false;
  #degradedReason: string | undefined;

  constructor(step: Step, run: RunState, interruptionDue: InterruptionDue | undefined) {
    this.#interruptionDue = interruptionDue;
    this.#step = this.#expanded = step;
    this.#run = run;
    const { stage, signal, scrollOn } = run;
    run.scrollOn = undefined;
    const mayHeal = step.heal !== false;
    const settings = {
      ...run.settings,
      timeout: timeoutOf(step, run.settings),
      ...(!mayHeal && { healing: 'off' as const }),
    };
    const extendedTimeout = step.timeout ?? settings.navigationTimeout;
    const deadline = new Deadline({
      stage,
      signal,
      timeout: settings.timeout,
      extendedTimeout,
      lateBy: step.lateBy,
      emit: (event) => run.emit(event),
    });
    const searchFurther = async (): Promise<boolean> => {
      throwIfStopped(signal);
      return !!scrollOn && deadline.isSettled({ ...(await stage.activity()), quietFor: Infinity }) && scrollOn();
    };
    // No model helps a check to pass, or chooses what a variable is read from.
    const mayAsk = settings.healing === 'on' && !step.optional && commandNamed(step.command)?.access === 'input';
    let isOnNewPage = !!step.pause && run.lastInput?.effect === 'navigates' && givesInput(step);
    const targeting = new Targeting({
      step,
      signal,
      aiFallback: mayAsk ? run.aiFallback : undefined,
      stage,
      settings,
      deadline,
      searchFurther,
      mayTry: async (doubt) => mayAsk && !!(await run.outcomes?.mayTry(doubt)),
      pressed: mayAsk && step.command !== 'hover' ? (run.pressed ?? []) : undefined,
      onOpener: async (found) => run.outcomes?.onFound(WHOLE_PAGE, found, false),
      onFound: async (target, found) => {
        if (isOnNewPage) await found.element.call('untilIdle').catch(() => undefined);
        isOnNewPage = false;
        if (this.#isWatched) await this.#rememberCodes();
        if (this.#isWatched) await run.outcomes?.onFound(target, found, target === this.#expanded.args.target);
      },
      onWait: (problem, isLastTry) => this.#onWait(problem, isLastTry),
      prepare: (target) => withVariables(target, run),
    });
    this.#deadline = deadline;
    this.#targeting = targeting;
    this.#context = {
      stage,
      settings,
      baseUrl: run.baseUrl,
      secret: usesSecret(step, run),
      expectsChange: !!step.effect,
      locate: (target, options) =>
        targeting.withElement(target, (done) => (this.#guard(done), Promise.resolve({ done })), options, true),
      withElement: (target, attempt, options) =>
        targeting.withElement(target, (element) => (this.#guard(element), attempt(element)), options),
      leaveToOutcome: (target) => targeting.leaveToOutcome(target),
      current: (...args) => targeting.current(...args),
      look: async (...args) => {
        const found = await targeting.look(...args);
        if ('element' in found) this.#guard(found.element);
        return found;
      },
      point: (...args) => targeting.point(...args),
      until: (attempt) => this.#until(attempt),
      untilSettled: async () => {
        while (!deadline.isSettled({ ...(await stage.activity()), hidden: false }) && (await deadline.pause()));
        deadline.restart();
      },
      sleep: (milliseconds) => this.#sleep(milliseconds),
      recentEvents: () => run.recentEvents,
      offerSearch: (search) => void (run.scrollOn = search),
      allow: (timeout) => deadline.allow(step.timeout ?? timeout),
      setVariable: async (name, value, secret) => {
        run.variables = { ...run.variables, [name]: textOf(value) };
        run.values = { ...run.values, [name]: value };
        if (secret || run.secrets.has(name)) await run.keepSecret(name, textOf(value));
      },
      variable: (name) => [run.values ?? {}, run.variables].find((all) => Object.hasOwn(all, name))?.[name],
      keepTokens: (tokens) => keepTokens(run, tokens),
      seenCodes: run.seenCodes ?? new Set(),
      hasNoServer: !!run.hasNoServer,
      round: run.round ?? 0,
      note: (text) => void this.#notes.push(text),
      degrade: (reason) => void (this.#degradedReason = reason),
      files: run.files,
      skip: (reason) => {
        this.#skipped = true;
        this.#notes.push(reason);
      },
    };
  }

  async #yieldToInterruption(isBehindCover: boolean): Promise<void> {
    const due = await this.#interruptionDue?.(isBehindCover);
    if (due) throw new NotPerformed(due);
  }

  async #onWait(problem: Problem, isLastTry: boolean): Promise<void> {
    await this.#yieldToInterruption(isCovered(problem));
    if (!this.#step.optional || !isAbsent(problem)) return;
    // One more look has followed the settling, which is the one that heals.
    if (isLastTry || this.#wasSettled) throw new NotPerformed();
    this.#wasSettled = this.#deadline.isSettled(await this.#run.stage.activity());
  }

  async #rememberCodes(): Promise<void> {
    const { seenCodes, stage, variables } = this.#run;
    if (!seenCodes) return;
    for (const { value } of await stage.call('readCodes').catch(() => [])) seenCodes.add(value);
    for (const value of Object.values(variables)) seenCodes.add(value);
  }

  #guard({ url }: Pick<ElementHandle, 'url'>): void {
    if (url && this.#sent.length) this.#run.guardSecrets(this.#sent, url);
  }

  /** A step with an element is guarded when that is found, since it may lie in a frame, or on a page that is yet to come. */
  #guardSecrets({ access }: CommandDefinition, pageUrl: string): void {
    const { stage, redactor, variables, baseUrl, guardSecrets } = this.#run;
    if (!stage.capabilities.has('other-origins')) return;
    stage.guardTexts?.((text, url) => guardSecrets(secretsWithin([text], redactor.values), url));
    this.#sent = access === 'read' ? [] : secretsSentBy(this.#step, variables, redactor.values);
    if (!targetsOf(this.#expanded).length) this.#guard({ url: destinationOf(this.#expanded, baseUrl) ?? pageUrl });
  }

  async #until<T>(attempt: () => Promise<Attempt<T>>): Promise<T> {
    for (let lastTry = false; ; lastTry = !(await this.#deadline.pause())) {
      const result = await attempt();
      if ('done' in result) return result.done;
      if (lastTry || this.#run.outcomes?.dropped) throw new HealError(result.notYet);
    }
  }

  async #sleep(milliseconds: number): Promise<void> {
    for (const end = performance.now() + milliseconds; performance.now() < end;) {
      throwIfStopped(this.#run.signal);
      await this.#run.stage.sleep(Math.min(100, end - performance.now()));
    }
  }

  /** A page on its way has its own time, apart from the step's. */
  async #untilLoaded(): Promise<void> {
    const { stage, settings } = this.#run;
    const end = performance.now() + settings.navigationTimeout;
    if (!(await stage.activity()).loading) return;
    while ((await stage.activity()).loading && performance.now() < end) await this.#sleep(5);
    await stage.settle();
  }

  async #keepPace(command: CommandDefinition): Promise<void> {
    const [step, { stage, settings }, since] = [this.#step, this.#run, performance.now()];
    if (!step.pause) return;
    if (keepsPause(step, settings)) await this.#sleep(step.pause);
    while (isCatchingUp(step, command, await stage.activity(), performance.now() - since)) await this.#sleep(10);
  }

  async #perform(events: readonly PageEvent[]): Promise<unknown> {
    const run = this.#run;
    const { stage } = run;
    throwIfStopped(run.signal);
    const { effect, dialogs = [] } = (this.#expanded = {
      ...this.#step,
      ...expandAll({ args: this.#step.args, dialogs: this.#step.dialogs }, run),
    });
    const { command, args } = parseStep(this.#expanded);
    // Messages name the row that this run is about.
    for (const [argument, target] of targetsOf({ ...this.#step, args }))
      if (target.replace) args[argument] = { ...target, name: nameWith(target.name, expandAll(target.replace, run)) };
    this.#expanded.args = args;
    requireCapabilities(command, stage);
    const { warning } = this.#step;
    if (warning?.code === 'needs-real-input' && !stage.capabilities.has('real-input')) throw new HealError(warning);

    await this.#keepPace(command);
    await this.#untilLoaded();
    if (targetsOf(this.#step).length) await this.#yieldToInterruption(false);
    const pause = (): Promise<boolean> => this.#deadline.pause();
    this.#isWatched = command.access !== 'read';
    this.#deadline.restart();
    if (this.#isWatched)
      await run.outcomes?.begin(this.#step, run.stepNumber ?? 0, command.kind === 'navigation', pause);
    await stage.expectDialogs(dialogs, run.otherDialogs);
    if (command.access !== 'read') {
      run.eventsBefore = run.recentEvents.splice(0);
      if (stage.observer) stage.observer.currentStep = () => this.#step.id;
    }
    const { navigations: navigationsBefore, url } = await stage.activity();
    this.#guardSecrets(command, url);
    if (this.#isWatched && !targetsOf(this.#step).length) await this.#rememberCodes();
    this.#deadline.restart();
    const value = await command.run(args, this.#context);
    if (command.access !== 'read') [run.lastInput, run.eventsBefore] = [this.#expanded, []];
    if (command.access === 'input') {
      const used = targetsOf(this.#expanded).flatMap(([, target]) => withVariables(target, run).fingerprint ?? []);
      run.pressed = [...used, ...(run.pressed ?? [])].slice(0, PRESSED_LIMIT);
    }
    if (command.access !== 'read' && !command.settles) await stage.settle();
    this.#deadline.restart();
    const expected = effect === 'changes-page' && this.#targeting.usedNativeList ? undefined : effect;
    if (!this.#skipped) await awaitEffects({ effect: expected, dialogs, navigationsBefore, events }, this.#context);
    await this.#untilLoaded();
    refuseSurprises(events, dialogs);
    this.#deadline.restart();
    if (this.#isWatched && !this.#skipped) await run.outcomes?.verify(pause);
    return value;
  }

  /** The step must go on standing for whichever row its variables name. */
  #asRecorded(described: Fingerprint, { replace = {} }: Target): Fingerprint {
    const back = Object.entries(expandAll(replace, this.#run)).map(([recorded, value]) => [value, recorded] as const);
    return back.length ? retarget(described, Object.fromEntries(back)) : described;
  }

  #offers(picture: Heal['picture']): Pick<StepRunResult, 'offers'> {
    const offers = targetsOf(this.#expanded).flatMap(([argument, target]): Heal | [] => {
      const offer = this.#targeting.offers.get(target);
      if (!offer || !target.fingerprint) return [];
      const { fingerprint, ...match } = offer;
      const about = {
        stepId: this.#step.id,
        argument,
        targetName: target.name,
        before: maskFingerprint(target.fingerprint),
      };
      return { ...about, after: this.#asRecorded(fingerprint, target), ...match, reworded: true, picture };
    });
    return offers.length ? { offers } : {};
  }

  #heals(): Heal[] {
    return targetsOf(this.#expanded).flatMap(([argument, target]) => {
      const located = this.#targeting.locatedTargets.get(target);
      const opener = this.#targeting.openers.get(target);
      if (!located || !(located.found.now ?? opener) || !target.fingerprint) return [];
      const { now, tier, confidence, evidence, tried } = located.found;
      const after = now ? this.#asRecorded(now.fingerprint, target) : target.fingerprint;
      const { picture } = located;
      const about = { stepId: this.#step.id, argument, targetName: target.name };
      return {
        ...about,
        before: maskFingerprint(target.fingerprint),
        after,
        frames: now?.frames,
        tier,
        confidence,
        evidence,
        ...(tried && { tried }),
        ...(opener?.fingerprint && {
          opener: { ...opener, fingerprint: this.#asRecorded(opener.fingerprint, target) },
        }),
        picture,
      };
    });
  }

  #learned(): Pick<StepRunResult, 'learned'> {
    const learned = targetsOf(this.#expanded).flatMap(([argument, target]) => {
      const now = this.#targeting.locatedTargets.get(target)?.found.now;
      return now && !target.fingerprint ? { argument, ...now } : [];
    });
    return learned.length ? { learned } : {};
  }

  async result(): Promise<StepRunResult & { interruptedBy?: Step }> {
    const { stage } = this.#run;
    const events: PageEvent[] = [];
    const { command, unwatched } = this.#step;
    // A recording may have begun after the page had asked its question.
    const wasMissed = !!unwatched || (command === 'goto' && !this.#run.errorsRecorded);
    const missed = (this.#run.missedDialogs ??= []);
    let isOpening = command === 'goto';
    const stopListening = stage.listen((event) => {
      isOpening ||= event.type === 'navigated';
      const message = isOpening && event.type === 'dialog' && !event.expected ? event.dialog.message : undefined;
      if (message !== undefined && (wasMissed || missed.includes(message))) {
        missed.push(message);
        this.#notes.push(`The page showed "${message}" as it loaded, which was dismissed.`);
      } else if (event.type === 'dialog' || event.type === 'blocked') events.push(event);
    });
    const located = () => [...this.#targeting.locatedTargets.values()][0];
    const notes = (): Pick<StepRunResult, 'notes'> => (this.#notes.length ? { notes: this.#notes } : {});
    try {
      const value = await this.#perform(events);
      const heals = this.#skipped ? [] : this.#heals();
      const status = this.#skipped ? 'skipped' : heals.length ? 'healed' : 'passed';
      const picture = located()?.picture ?? (await stage.picture());
      return {
        status,
        ...(heals.length && { heals }),
        ...this.#learned(),
        ...(value !== undefined && { value }),
        ...(this.#degradedReason && { degradedReason: this.#degradedReason }),
        ...notes(),
        picture,
      };
    } catch (error) {
      const isUnmet = /^(assertion-failed|timeout)$/.test(problemOf(error).code) && !targetsOf(this.#step).length;
      if (error instanceof NotPerformed || (this.#step.optional && isUnmet)) {
        if (this.#isWatched) this.#run.outcomes?.forgetStep();
        const { interruptedBy } = error as Partial<NotPerformed>;
        return interruptedBy ? { status: 'skipped', interruptedBy } : { status: 'skipped', notes: [NOT_THERE] };
      }
      // What the recorder warned of, or what the browser refused, says more than the failure that followed from it.
      const blocked = events.find((event) => event.type === 'blocked')?.problem;
      if (this.#step.warning) this.#notes.push(`${this.#step.warning.what} ${this.#step.warning.next}`);
      const { candidates } = this.#targeting;
      const picture = await stage.picture(located()?.found.element).catch(() => undefined);
      return {
        status: 'failed',
        problem:
          this.#run.outcomes?.earlierProblem ??
          blocked ??
          (await withCause(problemOf(error), this.#expanded, this.#run)),
        ...(candidates.length && { candidates }),
        ...this.#offers(picture),
        ...notes(),
        picture,
      };
    } finally {
      stopListening();
    }
  }
}

/** Never throws: whatever goes wrong is in the result. */
export const runStep = (step: Step, run: RunState, interruptionDue?: InterruptionDue): ReturnType<StepRun['result']> =>
  new StepRun(step, run, interruptionDue).result();
