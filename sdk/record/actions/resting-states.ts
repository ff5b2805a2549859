import { eventElement, isOwnEvent, type AppWindow } from '../../dom/composed.js';
import { onCapture } from '../../dom/patch.js';
import { Reader, type ReadOptions } from '../../fingerprint/reader.js';
import { listOf, overlap } from '../../fingerprint/words.js';
import type { Identity } from '../../model/fingerprint.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import { sameData } from '../../util/same-data.js';
import { pressTarget } from '../naming/press-target.js';

/** Text that changes later than this does not change for the pointer. */
const REACTION_MS = 80;
/** Larger elements are not what a tooltip or a hover label changes, and take long to read. */
const MAX_DESCENDANTS = 20;

interface Resting {
  element: Element;
  identity: Identity;
  /** What it said once the app had answered the pointer or the focus. */
  textAfter?: string | undefined;
}

/** Tooltips take a `title` away, and fields their placeholder. This reads each control before the pointer or the focus reaches it. */
export class RestingStates implements PageWatcher {
  readonly #options: () => ReadOptions;
  /** By the event that brought it. */
  readonly #latest = new Map<string, Resting>();

  constructor(options: () => ReadOptions) {
    this.#options = options;
  }

  document(window: AppWindow, signal: AbortSignal): void {
    onCapture(window, ['pointerover', 'focus'], (event) => this.#arrive(event), signal);
    // What it becomes now is the app's answer to a step.
    onCapture(window, ['click', 'input'], () => this.#latest.clear(), signal);
  }

  #read(element: Element): Identity {
    return new Reader(element.ownerDocument, this.#options(), true).identityOf(element);
  }

  #arrive(event: Event): void {
    const leaf = isOwnEvent(event) ? undefined : eventElement(event);
    const element = leaf && (event.type === 'focus' ? leaf : pressTarget(leaf));
    if (!element || element.getElementsByTagName('*')[MAX_DESCENDANTS]) return;
    const known = [...this.#latest.values()].find((resting) => resting.element === element);
    const resting: Resting = known ?? { element, identity: this.#read(element) };
    this.#latest.set(event.type, resting);
    if (!known) setTimeout(() => (resting.textAfter = this.#read(element).text), REACTION_MS);
  }

  /** Undefined unless it was another at rest. */
  identityOf(element: Element): Identity | undefined {
    const { identity: before, textAfter } = [...this.#latest.values()].find((one) => one.element === element) ?? {};
    const now = before && this.#read(element);
    if (!before || !now || (textAfter !== undefined && textAfter !== now.text)) return undefined;
    const isRestyled = !!before.classes && overlap(listOf(before.classes), listOf(now.classes)) < 0.5;
    return isRestyled || !sameData({ ...before, classes: '' }, { ...now, classes: '' }) ? before : undefined;
  }
}
