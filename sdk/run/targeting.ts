import type { Attempt, LocateOptions, PointOptions } from '../commands/command.js';
import { isAiPick, type ElementFacts } from '../model/ai.js';
import { checksItsLocator, isCheck } from '../flow/checked-locator.js';
import { HealError, type Problem } from '../model/problem.js';
import type { Refusal, Rival } from '../model/resolution.js';
import type { CapturePoint } from '../model/run.js';
import type { RunSettings } from '../model/settings.js';
import type { Step } from '../model/step.js';
import type { Target } from '../model/target.js';
import { PageGone } from '../injected/host/wire.js';
import type { StageLookup, ElementPoint, Stage } from '../stage/stage.js';
import type { Found } from '../locate/lookup.js';
import type { ElementHandle } from '../injected/remote.js';
import { throwIfStopped, type Deadline } from './deadline.js';
import type { AiPick, AiFallback } from './ai-fallback.js';
import { healForbidden, notActionable, notFound } from './target-problems.js';

export interface TargetingOptions {
  step: Step;
  /** Set where a model may be asked for this step's elements. */
  aiFallback: AiFallback | undefined;
  stage: Stage;
  settings: RunSettings;
  deadline: Deadline;
  signal: AbortSignal | undefined;
  /** The target with its variables filled in. */
  prepare(target: Target): Target;
  /** Brings more of a long list into the page. False if there is no more to try. */
  searchFurther(): Promise<boolean>;
}

export interface LocatedTarget {
  found: Found<ElementHandle>;
  picture: CapturePoint | undefined;
}

type ElementAttempt<T> = (element: ElementHandle) => Promise<Attempt<T>>;
type TransientMatch<T> = LocatedTarget & { done: T };

const REST_TIMEOUT_MS = 2000;
/** The rest of the time is for the press itself. */
const LISTENER_SHARE = 0.8;
const PICK_GONE = 'What AI picked is no longer on the page, or no longer passes the checks.';

function attemptOn<T>(target: Target, element: ElementHandle, attempt: ElementAttempt<T>): Promise<Attempt<T>> {
  return attempt(element).catch((error: unknown) => {
    if (!(error instanceof PageGone)) throw error;
    return { notYet: notActionable(target, { state: 'detached' }) };
  });
}

/** How one step finds its elements, and what it found. */
export class Targeting {
  /** The element that each target last resolved to. */
  readonly locatedTargets = new Map<Target, LocatedTarget>();
  /** The nearest elements to a target that was not found. */
  candidates: Rival[] = [];
  /** The reworded element that each target was last refused, for a person to review. */
  readonly offers = new Map<Target, Refusal['offer']>();
  readonly #options: TargetingOptions;
  readonly #picks = new Map<Target, AiPick>();
  /** The targets that have had their turn at tier 6. */
  readonly #tried = new Set<Target>();

  constructor(options: TargetingOptions) {
    this.#options = options;
  }

  /** A model's pick is checked anew at each look, and gives way to whatever a lower tier finds. */
  async look(target: Target, options: LocateOptions = {}): Promise<StageLookup> {
    const { name, fingerprint, history, locators, frameLocators } = target;
    // An imported check means whatever its locator matches. Its fingerprint is for when that is nothing.
    if (fingerprint && locators && !history && isCheck(this.#options.step)) {
      const matched = await this.#find({ name, locators, frameLocators }, options);
      if ('element' in matched) return { ...matched, now: undefined };
      if (checksItsLocator(this.#options.step, target)) return matched;
    }
    const picked = this.#picks.get(target);
    const found = await this.#find(target, options, picked);
    if (!picked || !('element' in found) || !isAiPick(found)) return found;
    return { ...found, evidence: [...picked.evidence, ...found.evidence] };
  }

  #find(
    target: Target,
    { heal = true, ...asked }: LocateOptions,
    tier6?: { pick?: ElementFacts },
  ): Promise<StageLookup> {
    const { step, stage, settings, aiFallback } = this.#options;
    const { threshold, testIdAttributes } = settings;
    const others = tier6 && target.fingerprint && aiFallback?.othersThan(step, target.fingerprint);
    const options = { ...asked, heal, threshold, testIdAttributes };
    return stage.find(
      this.#options.prepare(target),
      others ? { ...options, aiFallback: { others, pick: tier6.pick } } : options,
    );
  }

  /** Tier 6, once the step's time is up. Throws the step's own problem, with the reason, unless there is an element to go on with. */
  async #askModel(target: Target, problem: Problem): Promise<void> {
    const { step, aiFallback, signal } = this.#options;
    const { fingerprint } = this.#options.prepare(target);
    const failure = (reason: string): HealError => new HealError({ ...problem, why: `${problem.why} ${reason}` });
    if (this.#picks.has(target)) throw failure(PICK_GONE);
    if (!aiFallback || !fingerprint || problem.code === 'cross-origin' || this.#tried.has(target))
      throw new HealError(problem);
    this.#tried.add(target);
    if (!(await this.#comesToRest())) throw failure('AI was not asked: the page had not settled.');

    const found = await this.#find(target, {}, {});
    if ('element' in found) return;
    const choice = await aiFallback.choose(step, { ...target, fingerprint }, found.shortlist ?? []);
    throwIfStopped(signal);
    if (typeof choice === 'string') throw failure(choice);
    this.#picks.set(target, choice);
    if (!('element' in (await this.look(target)))) throw failure(PICK_GONE);
  }

  /** An app that polls may be in the middle of a request just as the step's time ends. */
  async #comesToRest(): Promise<boolean> {
    const { stage, deadline } = this.#options;
    for (const end = performance.now() + REST_TIMEOUT_MS; !deadline.isSettled(await stage.activity());) {
      if (performance.now() > end) return false;
      await stage.sleep(50);
    }
    return true;
  }

  async current(target: Target, element: ElementHandle): Promise<ElementHandle | undefined> {
    const state = await element.call('attachment').catch(() => 'unloaded');
    if (state !== 'removed') return state === 'attached' ? element : undefined;
    const found = await this.look(target, { heal: this.locatedTargets.get(target)?.found.status === 'healed' });
    return 'element' in found ? found.element : undefined;
  }

  #elementTarget(target: Target, { found, picture }: LocatedTarget): void {
    this.locatedTargets.set(target, { found, picture });
    this.offers.delete(target);
    if (found.status === 'healed' && this.#options.settings.healing === 'strict')
      throw new HealError(healForbidden(target, found));
  }

  /** The timer that a heal waits for may be the one that takes the element away. This counts only if nothing else comes. */
  async #transientMatch<T>(
    target: Target,
    attempt: ElementAttempt<T>,
    options: LocateOptions,
  ): Promise<TransientMatch<T> | undefined> {
    const found = await this.look(target, options);
    if (!('element' in found) || found.status !== 'healed') return undefined;
    const result = await attemptOn(target, found.element, attempt);
    if (!('done' in result)) return undefined;
    return { found, picture: await this.#options.stage.picture(found.element), done: result.done };
  }

  async withElement<T>(
    target: Target,
    attempt: ElementAttempt<T>,
    { allowTransient, ...options }: LocateOptions = {},
  ): Promise<T> {
    const { stage, settings, deadline } = this.#options;
    const mayHeal = settings.healing !== 'off' && options.heal !== false;
    let healing = false;
    let transientMatch: TransientMatch<T> | undefined;
    for (let lastTry = false; ;) {
      let found = await this.look(target, { ...options, heal: healing });
      // The real element may still be coming, so a heal waits for the page to settle.
      if (!('element' in found) && mayHeal && !healing) {
        const activity = lastTry ? undefined : await stage.activity();
        if (!activity || deadline.isSettled(activity)) {
          found = await this.look(target, options);
          if (transientMatch && found.status === 'missing') {
            this.#elementTarget(target, transientMatch);
            this.candidates = [];
            return transientMatch.done;
          }
        } else if (allowTransient && deadline.isSettled({ ...activity, nextTimerIn: Infinity })) {
          transientMatch ??= await this.#transientMatch(target, attempt, options);
        }
      }
      let problem: Problem;
      if ('element' in found) {
        if (found.status === 'healed' && !healing) {
          healing = true;
          // The wait for the page to settle is not the element's fault.
          deadline.restart();
          lastTry = false;
        }
        this.#elementTarget(target, { found, picture: await stage.picture(found.element) });
        const result = await attemptOn(target, found.element, attempt);
        if ('done' in result) return result.done;
        problem = result.notYet;
        this.candidates = [];
      } else {
        this.locatedTargets.delete(target);
        problem = notFound(target, found, mayHeal);
        this.candidates = found.candidates;
        this.offers.set(target, found.offer);
        if (await this.#options.searchFurther()) continue;
        if (lastTry && mayHeal) {
          await this.#askModel(target, problem);
          // The wait for the model is not the element's fault.
          deadline.restart();
          lastTry = false;
          continue;
        }
      }
      if (lastTry) throw new HealError(problem);
      lastTry = !(await deadline.pause());
    }
  }

  point(
    target: Target,
    { awaitListener, ...options }: PointOptions = {},
    act?: (elementPoint: ElementPoint) => Promise<boolean>,
  ): Promise<ElementPoint> {
    const { stage, settings } = this.#options;
    const listenerDue = awaitListener ? performance.now() + settings.timeout * LISTENER_SHARE : 0;
    let lastBox: string | undefined;
    const attempt = async (element: ElementHandle): Promise<Attempt<ElementPoint>> => {
      // After a heal, the recorded point within the element means little.
      const healed = this.locatedTargets.get(target)?.found.status === 'healed' && options.purpose !== 'drop';
      const aim = await element.call('aim', healed ? { ...options, position: undefined } : options);
      const wasStill = aim.state === 'ready' && aim.box === lastBox && !aim.scrolled;
      lastBox = aim.state === 'ready' ? aim.box : undefined;
      if (aim.state !== 'ready') {
        const around = aim.state === 'hidden' && (await element.call('aimAround'));
        if (around) await stage.input.move({ element, point: around });
        return { notYet: notActionable(target, aim) };
      }
      if (!aim.heard && performance.now() < listenerDue) {
        lastBox = undefined;
        return { notYet: notActionable(target, { state: 'moving' }) };
      }
      const elementPoint = { element, point: aim.point };
      if (wasStill && (!act || (await act(elementPoint)))) return { done: elementPoint };
      // A real pointer moves at the start of a frame, so one frame serves both.
      await Promise.all([options.purpose === 'drop' || stage.input.move(elementPoint), stage.nextFrame()]);
      this.#options.deadline.hurry();
      return { notYet: notActionable(target, { state: 'moving' }) };
    };
    return this.withElement(target, attempt, { firstCall: ['aim', options] });
  }
}
