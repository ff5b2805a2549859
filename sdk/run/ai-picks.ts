import type { FindOptions } from '../injected/remote.js';
import { isAiPick, type ElementFacts } from '../model/ai.js';
import { HealError, type Problem } from '../model/problem.js';
import type { Step } from '../model/step.js';
import type { Target } from '../model/target.js';
import type { Stage, StageLookup } from '../stage/stage.js';
import type { AiFallback, AiPick } from './ai-fallback.js';
import { throwIfStopped, type Deadline } from './deadline.js';

export interface AiPicksOptions {
  step: Step;
  /** Set where a model may be asked for this step's elements. */
  aiFallback: AiFallback | undefined;
  stage: Stage;
  deadline: Deadline;
  signal: AbortSignal | undefined;
  /** The target with its variables filled in. */
  prepare(target: Target): Target;
}

type Find = (target: Target, options: Partial<FindOptions>) => Promise<StageLookup>;

const SETTLE_TIMEOUT_MS = 2000;
const PICK_GONE = 'What AI picked is no longer on the page, or no longer passes the checks.';

/** Tier 6 for one step: a model is asked once for each target. */
export class AiPicks {
  readonly #picks = new Map<Target, AiPick>();
  readonly #asked = new Set<Target>();

  constructor(
    private readonly options: AiPicksOptions,
    private readonly find: Find,
  ) {}

  /** A pick is checked anew at each look, and gives way to whatever a lower tier finds. */
  async look(target: Target, options: Partial<FindOptions> = {}): Promise<StageLookup> {
    const picked = this.#picks.get(target);
    if (!picked) return this.find(target, options);
    const found = await this.find(target, { ...options, aiFallback: this.#request(target, picked.pick) });
    return 'element' in found && isAiPick(found)
      ? { ...found, evidence: [...picked.evidence, ...found.evidence] }
      : found;
  }

  #request({ fingerprint }: Target, pick?: ElementFacts): FindOptions['aiFallback'] {
    const others = fingerprint && this.options.aiFallback?.othersThan(this.options.step, fingerprint);
    return others && { others, pick };
  }

  /** For when the step's time is up. Throws the step's own problem, with the reason, unless there is an element to go on with. */
  async ask(target: Target, problem: Problem): Promise<void> {
    const { step, aiFallback, signal } = this.options;
    const { fingerprint } = this.options.prepare(target);
    const failure = (reason: string): HealError => new HealError({ ...problem, why: `${problem.why} ${reason}` });
    if (this.#picks.has(target)) throw failure(PICK_GONE);
    if (!aiFallback || !fingerprint || problem.code === 'cross-origin' || this.#asked.has(target))
      throw new HealError(problem);
    this.#asked.add(target);
    if (!(await this.#settles())) throw failure('AI was not asked: the page had not settled.');

    const found = await this.find(target, { aiFallback: this.#request(target) });
    if ('element' in found) return;
    const choice = await aiFallback.choose(step, { ...target, fingerprint }, found.shortlist ?? []);
    throwIfStopped(signal);
    if (typeof choice === 'string') throw failure(choice);
    this.#picks.set(target, choice);
    if (!('element' in (await this.look(target)))) throw failure(PICK_GONE);
  }

  /** An app that polls may be in the middle of a request just as the step's time ends. */
  async #settles(): Promise<boolean> {
    const { stage, deadline } = this.options;
    for (const end = performance.now() + SETTLE_TIMEOUT_MS; !deadline.isSettled(await stage.activity());) {
      if (performance.now() > end) return false;
      await stage.sleep(50);
    }
    return true;
  }
}
