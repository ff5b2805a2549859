import { PLAIN_CLICK, type Attempt, type LocateOptions, type PointOptions } from '../commands/command.js';
import { checksItsLocator, isCheck } from '../flow/checked-locator.js';
import type { Fingerprint } from '../model/fingerprint.js';
import { HealError, type Problem } from '../model/problem.js';
import type { Doubt, Refusal, Rival } from '../model/resolution.js';
import type { CapturePoint } from '../model/run.js';
import type { RunSettings } from '../model/settings.js';
import { MAX_NAME_LENGTH, type Target } from '../model/target.js';
import { PageGone } from '../injected/host/wire.js';
import type { StageLookup, ElementPoint } from '../stage/stage.js';
import type { Found } from '../locate/lookup.js';
import type { ElementHandle, FindOptions } from '../injected/remote.js';
import { AiPicks, type AiPicksOptions } from './ai-picks.js';
import { healWhenSettled, pageStateOf, type PageState } from './heal-when-settled.js';
import { healForbidden, notActionable, notFound } from './target-problems.js';

export interface TargetingOptions extends AiPicksOptions {
  settings: RunSettings;
  /** Brings more of a long list into the page. False if there is no more to try. */
  searchFurther(): Promise<boolean>;
  /** Whether the step's outcome could confirm an element about which there is this doubt. */
  mayTry(doubt: Doubt): Promise<boolean>;
  /** The elements of the last steps that gave input. Unset: this step may not press anything to reveal its own. */
  pressed: Fingerprint[] | undefined;
  /** Called before anything is done to an element. */
  onFound(target: Target, found: Found<ElementHandle>): Promise<void>;
  onOpener(found: Found<ElementHandle>): Promise<void>;
  /** Called each time that a step has to wait, as long as it has done nothing yet. It may throw to end the step. */
  onWait(problem: Problem, isLastTry: boolean): Promise<void>;
}

export interface LocatedTarget {
  found: Found<ElementHandle>;
  picture: CapturePoint | undefined;
}

type ElementAttempt<T> = (element: ElementHandle) => Promise<Attempt<T>>;
type TransientMatch<T> = LocatedTarget & { done: T };

/** The rest of the time is for the press itself. */
const LISTENER_SHARE = 0.8;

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
  /** What was pressed to reveal each target. */
  readonly openers = new Map<Target, Target>();
  /** The click went to the browser's own list, which opens and closes with no change to the page. */
  usedNativeList = false;
  #hasActed = false;
  readonly #tried = new Set<string>();
  /** Those that were found, but whose step only its outcome can check. */
  readonly #unchecked = new Set<Target>();
  readonly #options: TargetingOptions;
  readonly #ai: AiPicks;

  constructor(options: TargetingOptions) {
    this.#options = options;
    this.#ai = new AiPicks(options, (target, asked) => this.#find(target, asked));
  }

  async look(target: Target, options: LocateOptions = {}): Promise<StageLookup> {
    const { name, fingerprint, history, locators, frameLocators } = target;
    // An imported check means whatever its locator matches. Its fingerprint is for when that is nothing.
    if (fingerprint && locators && !history && isCheck(this.#options.step)) {
      const matched = await this.#find({ name, locators, frameLocators }, options);
      if ('element' in matched) return { ...matched, now: undefined };
      if (checksItsLocator(this.#options.step, target)) return matched;
    }
    return this.#ai.look(target, options);
  }

  #find(target: Target, { heal = true, ...asked }: Partial<FindOptions>): Promise<StageLookup> {
    const { threshold, testIdAttributes } = this.#options.settings;
    return this.#options.stage.find(this.#options.prepare(target), {
      ...asked,
      heal,
      threshold,
      testIdAttributes,
      trial: this.#tried.has(target.name),
      isOpened: this.openers.has(target),
    });
  }

  async current(target: Target, element: ElementHandle): Promise<ElementHandle | undefined> {
    const state = await element.call('attachment').catch(() => 'unloaded');
    if (state !== 'removed') return state === 'attached' ? element : undefined;
    const found = await this.look(target, { heal: this.locatedTargets.get(target)?.found.status === 'healed' });
    return 'element' in found ? found.element : undefined;
  }

  #noteFound(target: Target, { found, picture }: LocatedTarget): Found<ElementHandle> {
    const noted: Found<ElementHandle> = this.#unchecked.has(target) ? { ...found, tried: true } : found;
    this.locatedTargets.set(target, { found: noted, picture });
    if (!found.tried) this.offers.delete(target);
    this.candidates = [];
    if (found.status === 'healed' && this.#options.settings.healing === 'strict')
      throw new HealError(healForbidden(target, found));
    return noted;
  }

  #noteMissing(target: Target, { candidates, offer }: Refusal): void {
    this.locatedTargets.delete(target);
    this.offers.set(target, offer);
    this.candidates = candidates;
  }

  /** Makes a healed step count only if its recorded outcome follows. Undefined where the element is as recorded. */
  async leaveToOutcome(target: Target): Promise<boolean | undefined> {
    const found = this.locatedTargets.get(target)?.found;
    if (found?.status !== 'healed') return undefined;
    if (!(await this.#options.mayTry('unsure'))) return false;
    this.#unchecked.add(target);
    await this.#options.onFound(target, { ...found, tried: true });
    return true;
  }

  /** Presses the control that the target has moved behind, if there is one. */
  async #reveal(target: Target): Promise<boolean> {
    const { pressed, stage, deadline } = this.#options;
    if (!pressed || !target.fingerprint || this.openers.has(target)) return false;
    const found = await this.#find(target, { openerBesides: pressed });
    if (!('element' in found) || !found.now) return false;
    const { fingerprint, frames = target.frames } = found.now;
    const label = fingerprint.name ?? fingerprint.text;
    const opener = {
      name: label ? `'${label.slice(0, MAX_NAME_LENGTH)}'` : 'the menu button',
      ...(frames && { frames }),
      fingerprint,
    };
    const aim = await found.element.call('aim');
    if (aim.state !== 'ready') return false;
    this.openers.set(target, opener);
    await this.#options.onOpener(found);
    const elementPoint = { element: found.element, point: aim.point };
    await stage.input.move(elementPoint);
    await stage.input.click(elementPoint, PLAIN_CLICK);
    await stage.settle();
    deadline.restart();
    return true;
  }

  /** A changed element that may be gone once the page has settled, as a toast is. It counts only if nothing else comes. */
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
    onlyLooks = false,
  ): Promise<T> {
    const { stage, settings, deadline } = this.#options;
    const mayHeal = settings.healing !== 'off' && options.heal !== false;
    let [hasHealed, lastTry] = [false, false];
    let transient: TransientMatch<T> | undefined;
    const look = (heal: boolean): Promise<StageLookup> => this.look(target, { ...options, heal });
    const pageState = async (): Promise<PageState> =>
      lastTry ? 'settled' : pageStateOf(await stage.activity(), (activity) => deadline.isSettled(activity));
    // The wait for the page to settle, or for a model, is not the element's fault.
    const restart = (): void => {
      deadline.restart();
      lastTry = false;
    };
    for (;;) {
      const { found, page } =
        mayHeal && !hasHealed ? await healWhenSettled(look, pageState) : { found: await look(hasHealed) };
      let problem: Problem;
      if ('element' in found) {
        if (found.status === 'healed' && !hasHealed) restart();
        hasHealed ||= found.status === 'healed';
        if (found.byPlace && !found.tried && !this.#unchecked.has(target) && (await this.#options.mayTry('unsure')))
          this.#unchecked.add(target);
        const noted = this.#noteFound(target, { found, picture: await stage.picture(found.element) });
        await this.#options.onFound(target, noted);
        const result = await attemptOn(target, found.element, attempt);
        if ('done' in result) {
          this.#hasActed ||= !onlyLooks;
          return result.done;
        }
        problem = result.notYet;
        if (!this.#hasActed) await this.#options.onWait(problem, lastTry);
        if (lastTry && mayHeal && (await this.#reveal(target))) {
          [hasHealed, lastTry] = [false, false];
          continue;
        }
      } else if (transient && page === 'settled' && found.status === 'missing') {
        this.#noteFound(target, transient);
        return transient.done;
      } else {
        if (allowTransient && page === 'timer-pending')
          transient ??= await this.#transientMatch(target, attempt, options);
        this.#noteMissing(target, found);
        problem = notFound(target, found, mayHeal);
        if (await this.#options.searchFurther()) continue;
        if (!this.#hasActed) await this.#options.onWait(problem, lastTry);
        if (found.doubt && !this.#tried.has(target.name) && (await this.#options.mayTry(found.doubt))) {
          this.#tried.add(target.name);
          continue;
        }
        if (lastTry && mayHeal) {
          if (!(await this.#reveal(target))) await this.#ai.ask(target, problem);
          restart();
          continue;
        }
      }
      if (lastTry) throw new HealError(problem);
      lastTry = !(await deadline.pause());
    }
  }

  point(
    target: Target,
    { awaitListener, isClick, ...options }: PointOptions = {},
    act?: (elementPoint: ElementPoint) => Promise<boolean>,
  ): Promise<ElementPoint> {
    const { stage, settings } = this.#options;
    const listenerDue = awaitListener ? performance.now() + settings.timeout * LISTENER_SHARE : 0;
    let last: { box: string; opacity: number } | undefined;
    const attempt = async (element: ElementHandle): Promise<Attempt<ElementPoint>> => {
      // After a heal, the recorded point within the element means little.
      const healed = this.locatedTargets.get(target)?.found.status === 'healed' && options.purpose !== 'drop';
      this.usedNativeList = !!(healed && isClick) && (await element.call('pressInList'));
      if (this.usedNativeList) return { done: { element, point: { x: 0, y: 0 } } };
      const aim = await element.call('aim', healed ? { ...options, position: undefined } : options);
      const wasStill = aim.state === 'ready' && aim.box === last?.box && !(aim.opacity > last.opacity) && !aim.scrolled;
      last = aim.state === 'ready' ? aim : undefined;
      if (aim.state !== 'ready') {
        const around = aim.state === 'hidden' && (await element.call('aimAround'));
        if (around) await stage.input.move({ element, point: around });
        return { notYet: notActionable(target, aim) };
      }
      if (!aim.heard && performance.now() < listenerDue) {
        last = undefined;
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
