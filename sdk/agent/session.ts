import type { CommandDefinition } from '../commands/command.js';
import { snapshot } from '../commands/snapshots.js';
import { HealError, problemOf, usageError } from '../model/problem.js';
import { mapStrings } from '../secrets/redactor.js';
import type { Variables } from '../model/variables.js';
import { throwIfStopped } from '../run/deadline.js';
import { resolveName } from './aliases/aliases.js';
import { parseArguments, withTargets } from './parse-arguments.js';
import { DialogQueue } from './dialog-queue.js';
import { LiveRun, type LiveRunOptions } from './live-run.js';
import { tidyKeys, type Args } from './args.js';
import type { CallOptions, CallResult, Driver, Access, Tool } from './tool.js';
import { isCatalogued, STEP_COMMANDS, SESSION_TOOLS } from './tools/tools.js';

export interface AgentSessionOptions extends LiveRunOptions {
  /** The most that a command may do. By default anything. */
  allow?: Access | undefined;
  variables?: Variables | undefined;
  /** The variables that are secret, besides those whose names say so. */
  secrets?: readonly string[] | undefined;
  /** A host's own. They replace those of the same name. */
  tools?: readonly Tool[];
  healer?: Driver['healer'];
}

interface Report extends Omit<CallResult, 'status' | 'notes'> {
  notes: string[];
  /** A step has given input or waited, so the page may have changed. */
  hasActed?: boolean;
  /** The last snapshot of the whole page that a step took. */
  wholeSnapshot?: unknown;
}

const ACCESS_LEVELS: readonly Access[] = ['read', 'input', 'script'];
const MAX_WAITING_CALLS = 100;
/** After these the page still answers, and may show why. */
const SHOWN_BY_PAGE = /^(target-|no-effect|assertion-failed|timeout|app-error|invalid-step)/;

/** One agent's or script's use of a browser. Every entrance makes its calls here. */
export class AgentSession {
  readonly dialogs = new DialogQueue();
  readonly live: LiveRun;
  readonly #options: AgentSessionOptions;
  readonly #tools: Map<string, Tool | CommandDefinition>;
  readonly #customCommands = new Map<string, string>();
  #stop = new AbortController();
  #queue: Promise<unknown> = Promise.resolve();
  #waiting = 0;
  /** The call that a dialog holds up. */
  #held: Promise<CallResult> | undefined;

  constructor(options: AgentSessionOptions) {
    this.#options = options;
    this.live = new LiveRun(options, this.dialogs);
    this.#tools = new Map([...STEP_COMMANDS, ...SESSION_TOOLS, ...(options.tools ?? [])].map((one) => [one.name, one]));
    for (const [name, value] of Object.entries(options.variables ?? {}))
      this.live.variables.give(name, value, options.secrets?.includes(name) || undefined);
  }

  /** Whether the stage can do it, and the session allows it. */
  offers({ access, needs = [] }: Pick<Tool, 'access' | 'needs'>): boolean {
    return this.#allows(access) && needs.every((need) => this.#options.source.capabilities.has(need));
  }

  get tools(): (Tool | CommandDefinition)[] {
    return [...this.#tools.values()].filter((tool) => this.offers(tool));
  }

  has(command: string): boolean {
    return this.#tools.has(command);
  }

  #allows(access: Access): boolean {
    return ACCESS_LEVELS.indexOf(access) <= ACCESS_LEVELS.indexOf(this.#options.allow ?? 'script');
  }

  readonly #require = (access: Access, what: string): void => {
    if (this.#allows(access)) return;
    const isReadOnly = this.#options.allow === 'read';
    throw new HealError({
      code: 'not-allowed',
      what: `"${what}" is not allowed.`,
      why: `It ${access === 'script' ? 'runs code' : 'is more than a read'}, and Heal was started ${isReadOnly ? 'read-only' : 'without scripts'}.`,
      next: `Only the user can change that, by starting it without ${isReadOnly ? '--read-only' : '--no-scripts'}.`,
    });
  };

  #toolNamed(name: string): Tool | CommandDefinition {
    const tool = this.#tools.get(name);
    if (tool) return tool;
    const folded = name.toLowerCase();
    const near = [...this.#tools.keys()].filter((known) => known.toLowerCase().includes(folded.slice(0, 3)));
    const next = near.length ? `Did you mean ${near.slice(0, 5).join(', ')}?` : 'See the list of commands.';
    throw usageError(`"${name.slice(0, 100)}" is not a command.`, 'Heal has none of that name.', next);
  }

  async #run(name: string, given: Args, driver: Driver, options: CallOptions, report: Report): Promise<unknown> {
    const tool = this.#toolNamed(name);
    throwIfStopped(driver.signal);
    this.#require(tool.access, name);
    const { open } = this.dialogs;
    if (open && (isCatalogued(tool) || !tool.worksDuringDialog)) {
      const why = `The page is waiting for an answer to its ${open.type} "${open.message}".`;
      throw new HealError({ code: 'dialog-open', what: `Could not run "${name}".`, why, next: 'Call handleDialog.' });
    }
    if (!isCatalogued(tool)) return tool.run(parseArguments(name, tool.input, tidyKeys(given)), driver);

    const { timeout, ...own } = withTargets(tool, given, options.partialText);
    if (timeout != null && !(Number(timeout) > 0 && Number(timeout) <= 3_600_000))
      throw usageError('The timeout is not valid.', 'It must be milliseconds, an hour at most.', 'Write it like 5000.');
    const step = await this.live.step({
      command: tool,
      args: parseArguments(name, tool.input, own),
      timeout: Number(timeout) || undefined,
      holdDialogs: options.holdDialogs ?? true,
      signal: driver.signal,
    });
    report.steps.push(step.description);
    report.hasActed ||= tool.access !== 'read' || tool.kind === 'wait' || tool.kind === 'sleep';
    if (tool === snapshot && !own.target && own.depth === undefined) report.wholeSnapshot = step.value;
    if (tool.agent?.returns === 'image') report.hasImage = true;
    else delete report.hasImage;
    report.notes.push(...(step.notes ?? []));
    if (step.degradedReason) driver.degrade(step.degradedReason);
    if (step.problem) throw new HealError(step.problem);
    return step.value;
  }

  /** The call stands as it is if the page cannot be looked at. */
  async #addOutcome(report: Report, firstTab: number, signal: AbortSignal): Promise<void> {
    const { reporter } = this.live;
    const { problem, value, hasActed, wholeSnapshot } = report;
    const anew = problem?.code === 'target-stale';
    if (!reporter || this.dialogs.open || (problem && !SHOWN_BY_PAGE.test(problem.code))) return;
    const take = async (): Promise<string | undefined> =>
      (await this.live.step({ command: snapshot, args: {}, holdDialogs: true, signal })).value as string | undefined;
    try {
      if (hasActed || anew) report.outcome = await reporter.look({ firstTab, anew, snapshot: take });
      else if (typeof value === 'string' && value === wholeSnapshot)
        report.outcome = await reporter.noteSnapshot(value);
    } catch {
      // The next call meets the same trouble, and reports it.
    }
  }

  async #perform(work: (driver: Driver) => Promise<unknown>, options: CallOptions): Promise<CallResult> {
    const report: Report = { steps: [], notes: [] };
    const signal = options.signal ? AbortSignal.any([options.signal, this.#stop.signal]) : this.#stop.signal;
    const driver: Driver = {
      run: <Value>(name: string, args: Args = {}) => this.#run(name, args, driver, options, report) as Promise<Value>,
      call: (name, args = {}, inner) => this.#unlessHeld(this.#named(name, args, inner), { ...inner, signal }),
      retell: (...lines) => void (report.steps = lines),
      note: (text) => void report.notes.push(text),
      degrade: (reason) => void (report.degradedReason ??= reason),
      require: this.#require,
      live: this.live,
      dialogs: this.dialogs,
      files: this.#options.files,
      healer: this.#options.healer,
      customCommands: this.#customCommands,
      signal,
    };
    try {
      report.value = await work(driver);
    } catch (error) {
      report.problem = mapStrings(problemOf(error), this.live.variables.redactor.pageText, (key) => key === 'code');
    }
    if (options.outcome) await this.#addOutcome(report, options.outcome.firstTab, signal);
    const { notes, value, hasActed, wholeSnapshot, ...rest } = report;
    const status = report.problem ? 'failed' : 'passed';
    return { status, ...rest, ...(value !== undefined && { value }), ...(notes.length && { notes }) };
  }

  /** A dialog stops the page in the middle of a call. That call then ends with the one that answers. */
  async #unlessHeld(work: (driver: Driver) => Promise<unknown>, options: CallOptions): Promise<CallResult> {
    const held = this.#held;
    const opening = this.dialogs.nextOpening();
    const running = this.#perform(work, options).then(async (own): Promise<CallResult> => {
      if (!held || this.dialogs.open) return own;
      const earlier = await held;
      if (this.#held === held) this.#held = undefined;
      return own.problem || !this.live.isOpen ? own : earlier;
    });
    const result = await Promise.race([running, opening]);
    if (result) return result;
    this.#held ??= running;
    const dialog = mapStrings(this.dialogs.open, this.live.variables.redactor.pageText);
    return { status: 'passed', steps: [], dialog };
  }

  #named(name: string, args: Args, { dialect }: CallOptions = {}): (driver: Driver) => Promise<unknown> {
    const alias = resolveName(name, (one) => this.#tools.has(one), dialect);
    return (driver) => (alias ? alias(tidyKeys(args), driver) : driver.run(name));
  }

  #inTurn(work: () => Promise<CallResult>): Promise<CallResult> {
    if (this.#waiting >= MAX_WAITING_CALLS) {
      const { problem } = usageError(
        'The call was refused.',
        `${MAX_WAITING_CALLS} others are waiting.`,
        'Send fewer at once.',
      );
      return Promise.resolve({ status: 'failed', steps: [], problem });
    }
    this.#waiting++;
    const result = this.#queue.then(work).finally(() => this.#waiting--);
    this.#queue = result;
    return result;
  }

  /** Runs several calls with no other between them. Never throws: a failure is in the result. */
  use(work: (driver: Driver) => Promise<unknown>, options: CallOptions = {}): Promise<CallResult> {
    return this.#inTurn(() => this.#perform(work, options));
  }

  /** Takes Heal's names and those of the tools that it replaces. Calls wait their turn, and never throw. */
  call(name: string, args: Args = {}, options: CallOptions = {}): Promise<CallResult> {
    return this.#inTurn(() => this.#unlessHeld(this.#named(name, args, options), options));
  }

  /** Stops what is running, and closes the browser. */
  async close(): Promise<void> {
    this.#stop.abort();
    this.#stop = new AbortController();
    await this.live.close();
  }
}
