import type { Assistant } from '../ai/assistant.js';
import type { AfterStep } from '../checks/check.js';
import { describeStep } from '../commands/catalogue.js';
import { isControlFlow } from '../flow/blocks.js';
import { expandComponents, isSetIn, stepSources } from '../flow/expand-components.js';
import type { Files } from '../model/files.js';
import { DEFAULT_VIEWPORT, type Flow } from '../model/flow.js';
import { newId } from '../util/id.js';
import { problemOf, usageError, type Problem } from '../model/problem.js';
import { mapStrings, Redactor } from '../secrets/redactor.js';
import {
  summariseRun,
  type CheckResult,
  type PageEvent,
  type Run,
  type RunEvent,
  type RunEventBody,
} from '../model/run.js';
import { looksSecret, namesSecret } from '../secrets/secret-names.js';
import { DEFAULT_RUN_SETTINGS, type RunSettings } from '../model/settings.js';
import type { Step } from '../model/step.js';
import { failedRequestsIn } from '../model/step-events.js';
import { maskUrls } from '../secrets/url-masking.js';
import { placeholder, type Variables } from '../model/variables.js';
import type { Stage } from '../stage/stage.js';
import { ErrorWatch } from './error-watch.js';
import { EventBudget } from './event-budget.js';
import { AiFallback } from './ai-fallback.js';
import { MemoryFiles } from './memory-files.js';
import { keepTokens, type RunState, type StepRunResult } from './run-step.js';
import { flowGuard } from '../flow/secret-origins.js';
import { Walk } from './walk.js';
import { Deadline, STOPPED } from './deadline.js';
import { OutcomeWatch } from './outcome-watch.js';
import { clockOf } from '../flow/clock.js';
import { freshValues } from '../flow/fresh-values.js';
import { namesInStep, namesUsedBy } from '../flow/used-variables.js';
import { Conditions, withoutSocketWrites, type ConditionOptions } from './conditions.js';
import { Interruptions } from './interruptions.js';

/** Its events are free of secrets. */
export interface FinishedStep extends AfterStep {
  index: number;
}

export interface RunOptions extends ConditionOptions {
  /** What the URLs in steps are relative to. */
  baseUrl: string;
  variables?: Variables;
  /** Those of the saved session that the run starts in. They are masked as secrets are. */
  tokens?: readonly string[] | undefined;
  settings?: Partial<RunSettings>;
  signal?: AbortSignal;
  /** By default, files last as long as the run. */
  files?: Files;
  /** Switches tier 6 on. A text in its place says why no model can be asked. */
  assistant?: Assistant | string;
  runId?: string;
  /** What holds for the whole run. */
  notes?: readonly string[];
  /** Events are free of secrets. */
  onEvent?(event: RunEvent): void;
  /** The run waits for this: the place for a pause, a breakpoint or slow motion. */
  beforeStep?(index: number, variables: Variables): Promise<void>;
  /** Runs after each step that passed. A failed check fails the step. */
  afterStep?(finished: FinishedStep): Promise<CheckResult[]>;
}

const MAX_REQUEST_NOTES = 3;
/** Heal's own words and the flow's, which a secret such as "password" or "passed" must not garble. */
const NOT_FROM_THE_PAGE = new Set([
  'type',
  'status',
  'code',
  'level',
  'check',
  'next',
  'description',
  'stepId',
  'number',
  'heals',
  'offers',
  'purpose',
  'learned',
  'changed',
  'confirmed',
  'base64',
  'resource',
]);

/** No check runs after a step that failed, and an error or a refused request is often why it did. */
function withAppErrors(result: StepRunResult, events: readonly PageEvent[], thrown: string[]): StepRunResult {
  if (result.problem?.code === 'navigation-failed') return result;
  const failed = [...new Set(failedRequestsIn(events))].slice(-MAX_REQUEST_NOTES);
  const notes = [...(result.notes ?? []), ...failed.map((text) => `A request failed: ${text}`), ...thrown];
  return notes.length ? { ...result, notes } : result;
}

function withChecks(result: StepRunResult, checks: CheckResult[]): StepRunResult {
  const failed = checks.find(({ status }) => status === 'failed');
  if (!failed) return checks.length ? { ...result, checks } : result;
  const problem = {
    code: 'check-failed',
    what: `The ${failed.check} check failed after this step.`,
    why: failed.details.slice(0, 3).join(' '),
    next: `${failed.unable ? 'Fix what keeps the check from running' : 'Fix the app'}, or set this check to "warn".`,
  } as const;
  return { ...result, checks, status: 'failed', problem };
}

/** How a page looks says nothing against the next step, and one run should show all pages that need a review. */
const failsOnlyOnLooks = ({ problem, checks = [] }: StepRunResult): boolean =>
  problem?.code === 'check-failed' &&
  checks.every(({ check, status, unable }) => status !== 'failed' || unable || /^(visual|accessibility)$/.test(check));

const failedBy = (error: unknown): StepRunResult => ({ status: 'failed', problem: problemOf(error) });

const NOTHING_RAN = usageError(
  'This flow tested nothing.',
  'It has no steps, or all of them are switched off or skipped.',
  'Record or switch on a step, or delete the flow.',
).problem;

const EMPTY_FLOW: Step = { id: 'empty', command: 'wait', disabled: true, args: { seconds: 0 } };

/** Runs the steps in order, up to the first that fails. A failure is in the result; this does not throw for one. */
export async function runFlow(written: Flow, stage: Stage, options: RunOptions): Promise<Run> {
  const whole = expandComponents(written, isSetIn(written, options.variables));
  const expanded = options.traffic ? withoutSocketWrites(whole) : whole;
  const sources = whole === written ? undefined : stepSources(written);
  // A failure needs a step to be reported with.
  const flow = expanded.steps.length ? expanded : { ...expanded, steps: [EMPTY_FLOW] };
  const log: RunEvent[] = [];
  const redactor = new Redactor();
  const mask = (text: string): string => maskUrls(redactor.logText(text));
  const emit = <Body extends RunEventBody>(body: Body): Body => {
    const safe = body.type === 'run-started' ? body : mapStrings(body, mask, (key) => NOT_FROM_THE_PAGE.has(key));
    const event = { ...safe, at: Date.now() };
    log.push(event);
    options.onEvent?.(event);
    return safe;
  };
  const { baseUrl, signal, files = new MemoryFiles() } = options;
  const clock = clockOf(flow);
  const fresh = freshValues(namesUsedBy(flow), { ...clock, time: clock ? Date.parse(clock.time) : Date.now() });
  const variables = { ...fresh, ...flow.variables, ...options.variables };
  const settings = {
    ...DEFAULT_RUN_SETTINGS,
    ...options.settings,
    ...(flow.heal === false && { healing: 'off' as const }),
  };
  const secrets = new Set(flow.secrets);
  // A row of data may hold a password that the flow does not list.
  const unlisted = Object.entries(variables).filter(([name]) => looksSecret(name) && namesSecret(name));
  redactor.addTokens(unlisted.flatMap(([name, value]) => (secrets.has(name) ? [] : value)));
  const keepSecret = (name: string, value: string): Promise<void> => {
    secrets.add(name);
    redactor.set(name, value);
    return stage.keepSecret(name, value);
  };
  const allowedOrigins = [baseUrl, ...(settings.secretOrigins ?? [])];
  const state: RunState = {
    stage,
    baseUrl,
    settings,
    signal,
    files,
    variables,
    secrets,
    keepSecret,
    redactor,
    guardSecrets: flowGuard(flow, 0, allowedOrigins),
    recentEvents: [],
    errorsRecorded: flow.errorsRecorded,
    seenCodes: flow.steps.some(({ command }) => command === 'saveNew') ? new Set() : undefined,
    hasNoServer: !!options.traffic,
    emit,
  };

  const { assistant } = options;
  const values = (): Variables => ({ ...state.variables, ...redactor.values });
  if (assistant) state.aiFallback = new AiFallback({ assistant, steps: flow.steps, values, signal, emit });

  const hasOutcomes = flow.checkOutcomes !== false && flow.steps.some(({ outcome }) => outcome);
  if (settings.outcomes === 'learn' || (hasOutcomes && settings.outcomes !== 'off'))
    state.outcomes = new OutcomeWatch(flow.steps, state, settings.outcomes);

  /** An autosave may take longer than a step. */
  async function lastOutcomes(): Promise<Problem | undefined> {
    const [timeout, extendedTimeout] = [2 * settings.timeout, settings.navigationTimeout];
    const deadline = new Deadline({ stage, signal, timeout, extendedTimeout, emit });
    return state.outcomes?.finish(() => deadline.pause()).then(() => undefined, problemOf);
  }

  let stepEvents: PageEvent[] = [];
  let budget = new EventBudget();
  const errors = new ErrorWatch(flow, state, redactor.logText);
  const stopListening = stage.listen((event) => {
    if (errors.note(event) || budget.admits(event)) {
      state.recentEvents.push(event);
      stepEvents.push(emit(event));
    }
  });

  const note = (text: string): void => void emit({ type: 'note', text });
  const conditions = new Conditions(flow, state, { ...options, fresh: Object.values(fresh), note });

  const cleanUpAt = flow.steps.findIndex(({ command, disabled }) => command === 'cleanUp' && !disabled);
  const numberOf = (index: number): string => sources?.get(flow.steps[index]?.id ?? '')?.number ?? `${index + 1}`;
  const walk = new Walk(flow.steps, numberOf);
  const interruptions = new Interruptions(
    [...(flow.interruptions ?? []), ...(settings.interruptions ?? [])],
    flow.steps,
    state,
  );
  let status: Run['status'] = 'passed';
  async function perform(step: Step, index: number): Promise<StepRunResult> {
    if (step.disabled) return { status: 'skipped', notes: ['This step is switched off.'] };
    await conditions.prepare();
    if (walk.problem) return { status: 'failed', problem: walk.problem };
    [state.stepNumber, state.stepLabel] = [index + 1, numberOf(index)];
    state.round = walk.roundAt(index);
    state.guardSecrets = flowGuard(flow, index, allowedOrigins);
    errors.beginStep(step);
    const unsaved =
      status === 'failed' &&
      index > cleanUpAt &&
      cleanUpAt >= 0 &&
      namesInStep(step).find((name) => !Object.hasOwn(state.variables, name));
    if (unsaved) return { status: 'skipped', notes: [`The run failed before it had ${placeholder(unsaved)}.`] };
    await conditions.renewCodes(step);
    return interruptions.around(step);
  }

  let hasRun = false;
  /** Adds what the app and the checks have to say. */
  async function verify(step: Step, index: number, result: StepRunResult, isLast: boolean): Promise<StepRunResult> {
    if (result.status === 'failed') return withAppErrors(result, stepEvents, errors.takeNotes());
    hasRun ||= result.status !== 'skipped' && !isControlFlow(step.command);
    if (isLast && !hasRun) return { ...result, status: 'failed', problem: NOTHING_RAN };
    if (step.disabled && !isLast) return result;
    const late = isLast ? ((await errors.awaitLastWork()) ?? (await lastOutcomes())) : undefined;
    const checks = late || step.disabled ? [] : await options.afterStep?.({ index, step, stage, events: stepEvents });
    const details = state.outcomes?.takeWarnings() ?? [];
    const warned: CheckResult[] = details.length ? [{ check: 'outcome', status: 'warned', details }] : [];
    const checked = withChecks(result, [...warned, ...(checks ?? [])]);
    const problem = (await errors.takeProblem()) ?? late;
    // An app that lacks what it needs on this stage throws.
    const limitation = problem?.code === 'app-error' ? await stage.limitation?.() : undefined;
    return problem ? { ...checked, status: 'failed', problem: limitation ?? problem } : checked;
  }

  const steps = flow.steps.map((step, index) => ({
    stepId: step.id,
    ...(sources && { number: numberOf(index) }),
    description: step === EMPTY_FLOW ? 'Run the flow' : maskUrls(describeStep(step)),
  }));
  emit({
    type: 'run-started',
    runId: options.runId ?? newId(),
    flowId: flow.id,
    flowName: flow.name,
    stage: stage.name,
    steps,
  });
  for (const text of options.notes ?? []) note(text);
  try {
    for (const [name, value] of Object.entries(variables)) if (secrets.has(name)) await keepSecret(name, value);
    keepTokens(state, options.tokens ?? []);
    await stage.setViewport(flow.viewport ?? DEFAULT_VIEWPORT);
    for (let index = 0, step; (step = flow.steps[index]);) {
      await options.beforeStep?.(index, state.variables);
      const about = steps[index] ?? { stepId: step.id, description: '' };
      if (signal?.aborted) {
        emit({ type: 'step-finished', index, result: { ...about, status: 'skipped', duration: 0, problem: STOPPED } });
        status = 'failed';
        break;
      }
      [stepEvents, budget] = [[], new EventBudget()];
      emit({ type: 'step-started', index });
      const startedAt = performance.now();
      const performed = await perform(step, index).catch(failedBy);
      const next = walk.after(index, performed.value);
      // The job's late work is judged before the clean-up undoes it.
      const verified = await verify(step, index, performed, !flow.steps[next] || (next === cleanUpAt && hasRun)).catch(
        failedBy,
      );
      const problem = conditions.takeProblem();
      const result = problem ? { ...verified, status: 'failed' as const, problem } : verified;
      emit({
        type: 'step-finished',
        index,
        result: { ...about, ...result, duration: Math.round(performance.now() - startedAt) },
      });
      if (result.status === 'failed') {
        status = 'failed';
        const goesOn = failsOnlyOnLooks(result) || (step.soft && !isControlFlow(step.command));
        const isCleaning = cleanUpAt >= 0 && index > cleanUpAt && !isControlFlow(step.command);
        const hasStarted = !walk.problem && conditions.isPrepared;
        if (signal?.aborted || !(goesOn || (hasStarted && (isCleaning || index < cleanUpAt)))) break;
        if (!goesOn && !isCleaning) {
          // The outcomes of a job that broke off would only fail its clean-up too.
          if (state.outcomes) emit(await state.outcomes.end());
          [state.outcomes, index] = [undefined, cleanUpAt];
          continue;
        }
      }
      index = next;
    }
  } finally {
    stopListening();
    await conditions.end();
    if (state.outcomes) emit(await state.outcomes.end());
  }
  emit({ type: 'run-finished', status });
  return summariseRun(log);
}
