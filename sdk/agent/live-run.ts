import { commandNamed, describeStep, targetsOf } from '../commands/catalogue.js';
import type { CommandDefinition } from '../commands/command.js';
import { absoluteUrl } from '../model/url.js';
import type { Files } from '../model/files.js';
import { DEFAULT_VIEWPORT, type Flow } from '../model/flow.js';
import { newId } from '../util/id.js';
import { HealError, usageError } from '../model/problem.js';
import { recordedErrorOf } from '../model/recorded-error.js';
import { mapStrings } from '../secrets/redactor.js';
import { secretKindOf } from '../secrets/secret-values.js';
import type { PageEvent } from '../model/run.js';
import { DEFAULT_RUN_SETTINGS, type RunSettings } from '../model/settings.js';
import type { Dialog, Step } from '../model/step.js';
import { namesInStep } from '../flow/used-variables.js';
import { maskUrls } from '../secrets/url-masking.js';
import { expand, literal } from '../model/variables.js';
import { keepTokens, runStep, type RunState, type StepRunResult } from '../run/run-step.js';
import { destinationOf, opensUrl } from '../flow/secret-origins.js';
import type { Capability, Stage } from '../stage/stage.js';
import { advisedForAgent } from './advice.js';
import { OutcomeReporter } from './outcome/outcome-reporter.js';
import type { DialogQueue } from './dialog-queue.js';
import { lastingTarget } from './gone-ref.js';
import { StepHistory, withFingerprints, type FlowRequest } from './step-history.js';
import { urlWithoutCredentials, dialogsOf, isKept, keptStep, waitFor, withPortablePaths } from './kept-step.js';
import { SessionOrigins } from './session-origins.js';
import { SessionVariables } from './session-variables.js';
import { unfitness } from './unfit-target.js';
import { untilControlOrSettled } from './until-control.js';
import type { Args } from './args.js';
import { OutcomeWatch } from '../run/outcome-watch.js';
import { withOutcomes } from '../flow/outcomes.js';

/** Where a session gets its browser. */
export interface StageSource {
  readonly capabilities: ReadonlySet<Capability>;
  /** The app runs with the user's own storage and cookies. */
  readonly keepsStorage?: boolean;
  /** The same stage each time, until it is closed or lost. `ask` answers the dialogs that it holds open. */
  open(ask: DialogQueue['ask']): Promise<{ stage: Stage; baseUrl?: string }>;
  close(): Promise<void>;
}

export interface LiveRunOptions {
  source: StageSource;
  files: Files;
  /** What paths are relative to. Unset: the origin of the last URL that was opened. */
  baseUrl?: string | undefined;
  /** Opened if a command needs a page and there is none. */
  startUrl?: string | undefined;
  settings?: Partial<RunSettings> | undefined;
  /** Those of the saved session that the browser starts in. */
  tokens?: readonly string[] | undefined;
}

export interface StepRequest {
  command: CommandDefinition;
  args: Args;
  timeout?: number | undefined;
  holdDialogs: boolean;
  signal: AbortSignal;
}

/** Free of secrets. */
export interface StepReport extends Pick<StepRunResult, 'value' | 'problem' | 'notes' | 'degradedReason'> {
  description: string;
}

const MAX_PAGE_ERRORS = 100;

/** Runs steps one at a time on a browser that stays open, and keeps those that passed. */
export class LiveRun {
  readonly variables = new SessionVariables();
  readonly history = new StepHistory();
  readonly origins: SessionOrigins;
  readonly #options: LiveRunOptions;
  readonly #dialogs: DialogQueue;
  #state: RunState | undefined;
  /** Outlasts its browser, whose steps can still be saved. */
  #outcomes: OutcomeWatch | undefined;
  #reporter: OutcomeReporter | undefined;
  #stageBaseUrl: string | undefined;
  #lastOrigin: string | undefined;
  #stopListening: (() => void) | undefined;
  #pageErrors: string[] = [];
  #answered: Dialog[] = [];
  #told: Record<string, string> = {};
  #hasRefs = false;

  constructor(options: LiveRunOptions, dialogs: DialogQueue) {
    this.#options = options;
    this.#dialogs = dialogs;
    this.origins = new SessionOrigins(this.variables, options.settings?.secretOrigins ?? [], options.baseUrl);
    this.variables.redactor.addTokens(options.tokens ?? []);
  }

  get isOpen(): boolean {
    return !!this.#state;
  }

  get baseUrl(): string | undefined {
    return this.#options.baseUrl ?? this.#stageBaseUrl ?? this.#lastOrigin;
  }

  get settings(): RunSettings {
    return { ...DEFAULT_RUN_SETTINGS, ...this.#options.settings };
  }

  /** The errors that the app has not caught since the last time. */
  takePageErrors(): string[] {
    return this.#pageErrors.splice(0).map(this.variables.redactor.logText);
  }

  /** Unset while no browser is open. */
  get reporter(): OutcomeReporter | undefined {
    return this.#state && this.#reporter;
  }

  flow(request: FlowRequest): { flow: Flow; baseUrl: string | undefined } {
    const { values: variables, unsaved: secrets } = this.variables;
    const { baseUrl, source } = this.#options;
    const made = this.history.flow(request, { baseUrl, variables, secrets, keepsStorage: !!source.keepsStorage });
    const secretOrigins = this.origins.usedBy(made.flow.secrets, made.baseUrl);
    const flow = withOutcomes(made.flow, this.#outcomes?.spans.learned());
    return { ...made, flow: Object.keys(secretOrigins).length ? { ...flow, secretOrigins } : flow };
  }

  #hear(event: PageEvent, state: RunState): void {
    this.#reporter?.hear(event);
    if (event.type === 'console' && event.uncaught && this.#pageErrors.length < MAX_PAGE_ERRORS)
      this.#pageErrors.push(event.text);
    if (event.type === 'request' || (event.type === 'console' && event.uncaught)) {
      const error = recordedErrorOf(event, this.variables.redactor.logText);
      if (error) this.history.noteError(error);
    }
    if (event.type === 'dialog') this.#answered.push(this.#dialogs.noteAnswered(event.dialog));
    if (event.type !== 'console') state.recentEvents.push(event);
    for (const list of [state.recentEvents, this.#answered]) if (list.length > MAX_PAGE_ERRORS) list.shift();
  }

  /** Opens the browser if need be. */
  async stage(): Promise<Stage> {
    return (await this.#open()).stage;
  }

  async #open(): Promise<RunState> {
    const { stage, baseUrl } = await this.#options.source.open(this.#dialogs.ask);
    if (this.#state?.stage === stage) return this.#state;
    this.#stopListening?.();
    const state: RunState = {
      stage,
      baseUrl: '',
      settings: this.settings,
      signal: undefined,
      files: this.#options.files,
      variables: {},
      secrets: this.variables.secretNames,
      keepSecret: async (name, value) => this.variables.set(name, value, true),
      redactor: this.variables.redactor,
      guardSecrets: this.origins.guard,
      recentEvents: [],
      emit: () => undefined,
    };
    this.#outcomes?.spans.stop();
    state.outcomes = this.#outcomes = stage.observer && new OutcomeWatch([], state, 'learn');
    this.#stopListening = stage.listen((event) => this.#hear(event, state));
    this.#reporter = new OutcomeReporter(stage, this.variables.redactor);
    this.#stageBaseUrl = baseUrl;
    keepTokens(state, this.variables.redactor.tokens);
    [this.#state, this.#told, this.#hasRefs] = [state, {}, false];
    this.history.startAnew();
    await stage.setViewport(DEFAULT_VIEWPORT);
    return state;
  }

  async close(): Promise<void> {
    this.#dialogs.reset();
    this.#stopListening?.();
    this.#state = undefined;
    await this.#options.source.close();
  }

  /** Throws for a path while there is nothing for it to be relative to. */
  #url(template: string): string {
    const url = expand(template, this.variables.values);
    if (/^(localhost|[\w.-]+(?=:\d))(:\d+)?(\/|$)/.test(url)) return this.#url(`http://${template}`);
    if (URL.canParse(url)) {
      if (/^https?:/.test(url)) this.#lastOrigin = new URL(url).origin;
      this.origins.noteOpened(url);
      return template;
    }
    if (!this.baseUrl)
      throw usageError(
        `Could not go to "${template}".`,
        'It is a path, and there is no base URL.',
        'Give the whole URL.',
      );
    return url === template && URL.canParse(url, this.baseUrl) ? literal(absoluteUrl(url, this.baseUrl)) : template;
  }

  async #run(step: Step, state: RunState, { holdDialogs, signal }: StepRequest): Promise<StepRunResult> {
    const { variables } = this;
    for (const [name, value] of Object.entries(variables.redactor.values)) {
      if (this.#told[name] !== value) await state.stage.keepSecret(name, value);
    }
    this.#told = variables.redactor.values;
    const before = variables.values;
    const baseUrl = this.baseUrl ?? 'http://localhost';
    Object.assign(state, { signal, baseUrl, variables: before, otherDialogs: this.#dialogs.policy(holdDialogs) });
    const result = await runStep(step, state);
    for (const [name, value] of Object.entries(state.variables)) if (before[name] !== value) variables.set(name, value);
    return result;
  }

  /** What goes into a private field becomes a secret before it is typed. Returns a failure if the field is not there. */
  async #protectTyping(step: Step, state: RunState, request: StepRequest): Promise<StepRunResult | undefined> {
    const key = step.args.property === 'value' ? 'value' : request.command.valueArgument;
    const text = key && step.args[key];
    if (!key || typeof text !== 'string' || !text) return undefined;
    const found = await this.#run({ ...step, command: 'find', args: { target: step.args.target } }, state, request);
    const kind = (found.problem ? undefined : (found.value as { secret?: string }).secret) ?? secretKindOf(text);
    if (kind) step.args[key] = this.variables.keep(kind, text);
    return found.problem && found;
  }

  #report(step: Step, { value, problem, notes, degradedReason }: StepRunResult): StepReport {
    const { pageText, logText } = this.variables.redactor;
    const { returns, unmasked = [] } = commandNamed(step.command)?.agent ?? {};
    const mask = returns === 'page-text' || returns === 'refs' ? pageText : logText;
    return {
      value: mapStrings(value, mask, (key) => unmasked.includes(key)),
      ...mapStrings(
        { problem: problem && advisedForAgent(problem), notes },
        (text) => maskUrls(mask(text)),
        (key) => key === 'code',
      ),
      degradedReason,
      description: maskUrls(pageText(describeStep(step))),
    };
  }

  async #ensurePage(state: RunState, request: StepRequest): Promise<void> {
    const url = this.#options.startUrl;
    if (!url || request.command.agent?.page || (await state.stage.activity()).navigations) return;
    const { problem } = await this.#run(
      { id: newId(), command: 'goto', args: { url: this.#url(literal(url)) } },
      state,
      request,
    );
    if (problem) throw new HealError(problem);
  }

  async step(request: StepRequest): Promise<StepReport> {
    const { command, timeout } = request;
    const state = await this.#open();
    const { stage } = state;
    const step: Step = {
      id: newId(),
      command: command.name,
      ...(timeout && { timeout }),
      args: this.variables.templates(request.args),
    };
    if (opensUrl(command.name)) step.args.url = this.#url(String(step.args.url));
    await this.#ensurePage(state, request);
    if (command.agent?.expectsGone?.(step.args))
      step.args.target = await lastingTarget(step.args.target, state, this.variables.redactor);
    const settings = { ...this.settings, ...(timeout && { timeout }) };
    // A click may turn an element into a field.
    const need = request.args.click ? undefined : command.agent?.takes;
    const unfit = need && (await unfitness(request.args.target, need, stage, settings, request.signal));
    const missing = unfit
      ? ({ status: 'failed', problem: unfit } as const)
      : await this.#protectTyping(step, state, request);
    // Nobody knows what a missing field was for, so the report must not quote the text.
    if (missing)
      return {
        ...this.#report(step, missing),
        description:
          command.valueArgument || step.args.property
            ? `${command.access === 'read' ? 'Check' : 'Type into'} ${targetsOf(step)[0]?.[1].name}`
            : this.#report(step, missing).description,
      };

    if (command.agent?.prefersControl)
      await untilControlOrSettled(request.args.target, stage, settings, request.signal);

    const acts = command.access !== 'read';
    const wait = waitFor(step, this.settings.timeout);
    const before = isKept(command) || wait ? await stage.activity().catch(() => undefined) : undefined;
    // The step may draw the page anew, and a ref needs its fingerprint to survive that.
    if (acts && this.#hasRefs) await stage.call('fingerprintRefs').catch(() => undefined);
    this.#hasRefs = command.agent?.returns === 'refs' || (this.#hasRefs && !acts);
    const wasAnswered = this.#dialogs.hasAnswer;
    this.#answered = [];
    this.history.settleErrors();
    const result = await this.#run(step, state, request);
    const dismissed = this.#answered.find(({ type }) => type !== 'alert' && !wasAnswered);
    if (dismissed && !(request.holdDialogs && stage.capabilities.has('real-input'))) {
      const question = this.variables.redactor.pageText(dismissed.message);
      result.degradedReason ??= `The app asked "${question}", which was dismissed. To answer it, call handleDialog first and repeat this.`;
    }
    const done = { ...withFingerprints(step, result.learned), ...dialogsOf(this.#answered, this.variables) };
    if (!(isKept(command) || wait) || result.problem) return this.#report(done, result);
    const kept = await keptStep(wait ?? withPortablePaths(done, this.#options.files), before, stage, this.variables);
    // A token in a URL or a cookie has only now become a secret.
    if (acts && !targetsOf(kept).length)
      this.origins.noteSent(namesInStep(kept), destinationOf(kept, state.baseUrl) ?? before?.url ?? '');
    this.history.add(kept, urlWithoutCredentials(this.variables.quoted(before?.url ?? 'about:blank'), this.variables));
    return this.#report(kept.command === done.command ? kept : done, result);
  }
}
