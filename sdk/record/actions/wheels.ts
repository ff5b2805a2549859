import { composedContains, isElement, lineage, styleOf, type AppWindow } from '../../dom/composed.js';
import { onCapture } from '../../dom/patch.js';
import { boxOf } from '../../dom/visibility.js';
import { modifierNames } from '../../model/keys.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import type { ArgsOf, ElementTarget, RecorderContext } from '../context.js';
import { pressTarget } from '../naming/press-target.js';
import type { Entry } from '../step-list.js';
import { positionIn } from './drop-zones.js';
import { distance, holdOf } from './pointer-trail.js';

/** Turns of the wheel that follow each other in one place and direction. */
interface Burst {
  first: WheelEvent;
  last: WheelEvent;
  elementTarget: ElementTarget;
  args: Required<Pick<ArgsOf<'wheel'>, 'deltaX' | 'deltaY' | 'times'>> & ArgsOf<'wheel'>;
  scrolled?: boolean;
  changedPage?: boolean;
  entry?: Entry;
}

const MAX_GAP_MS = 300;
const MAX_DRIFT_PX = 10;
const MAX_TURNS = 1000;
/** A scroll begins within this time. */
const DECIDE_MS = 150;

const canScroll = (element: Element): boolean =>
  (element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1) &&
  (element === element.ownerDocument.scrollingElement || /auto|scroll/.test(styleOf(element).overflow));

const isVertical = ({ deltaX, deltaY }: WheelEvent): boolean => Math.abs(deltaY) >= Math.abs(deltaX);

function continues({ first, last, args }: Burst, event: WheelEvent): boolean {
  const sign = (turn: WheelEvent): number => Math.sign(isVertical(first) ? turn.deltaY : turn.deltaX);
  return (
    event.view === first.view &&
    event.timeStamp - last.timeStamp <= MAX_GAP_MS &&
    distance(first, event) <= MAX_DRIFT_PX &&
    sign(event) !== -sign(first) &&
    modifierNames(event).join() === modifierNames(first).join() &&
    args.times < MAX_TURNS
  );
}

/** Records the wheel where the app uses it. Where it only scrolls, `Scrolls` decides. */
export class Wheels implements PageWatcher {
  readonly #context: RecorderContext;
  #burst: Burst | undefined;
  #turnedAt = 0;

  constructor(context: RecorderContext) {
    this.#context = context;
    context.prerequisites.push((_, command) => command !== 'wheel' && this.flush());
  }

  document(window: AppWindow, signal: AbortSignal): void {
    this.#context.listen(window, 'wheel', (event, leaf) => this.#turn(event, leaf), signal);
    this.shadowRoot(window, signal);
  }

  shadowRoot(root: EventTarget, signal: AbortSignal): void {
    const note = ({ target }: Event): void => {
      const burst = this.#burst;
      if (burst && (!isElement(target) || composedContains(target, burst.elementTarget.element))) burst.scrolled = true;
    };
    onCapture(root, 'scroll', note, signal);
  }

  mutations(): void {
    if (this.#burst && performance.now() - this.#turnedAt < DECIDE_MS) this.#burst.changedPage = true;
  }

  /** Decides on a burst that is still open. */
  flush(): void {
    const burst = this.#burst;
    this.#burst = undefined;
    if (burst) this.#write(burst);
  }

  #turn(event: WheelEvent, leaf: Element): void {
    if (this.#burst && !continues(this.#burst, event)) this.flush();
    const burst = (this.#burst ??= this.#begin(event, leaf));
    const { args } = burst;
    Object.assign(args, {
      deltaX: args.deltaX + event.deltaX,
      deltaY: args.deltaY + event.deltaY,
      times: args.times + 1,
    });
    burst.last = event;
    this.#turnedAt = performance.now();
    setTimeout(() => this.#burst === burst && event.defaultPrevented && this.#write(burst));
    setTimeout(() => this.#burst === burst && burst.last === event && this.#write(burst), DECIDE_MS);
  }

  #begin(event: WheelEvent, leaf: Element): Burst {
    const elementTarget = this.#context.targetOf(pressTarget(leaf));
    const modifiers = modifierNames(event);
    const position = positionIn(boxOf(elementTarget.element), event);
    const args = { deltaX: 0, deltaY: 0, times: 0, ...(modifiers.length && { modifiers }), position };
    return { first: event, last: event, elementTarget, args: { ...args, target: elementTarget.target } };
  }

  #write(burst: Burst): void {
    const { first, last, elementTarget, scrolled, changedPage, entry } = burst;
    const line = lineage(elementTarget.element);
    // What an app does with a wheel that scrolls nothing may not show in the markup.
    const mayBeUsed = changedPage || elementTarget.element.localName === 'canvas' || !line.some(canScroll);
    if (!entry && !first.defaultPrevented && !last.defaultPrevented && (scrolled || !mayBeUsed)) return;
    const [deltaX, deltaY] = [burst.args.deltaX, burst.args.deltaY].map((delta) => Math.round(delta * 100) / 100);
    const args = { ...burst.args, deltaX, deltaY, over: holdOf(last.timeStamp - first.timeStamp, 50) };
    if (entry) this.#context.revise(entry, 'wheel', args);
    else burst.entry = this.#context.add('wheel', args, elementTarget);
  }
}
