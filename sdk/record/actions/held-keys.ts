import type { AppWindow } from '../../dom/composed.js';
import { isModifier, modifierFlags, modifierNames } from '../../model/keys.js';
import type { PageWatcher } from '../../observe/pages/watch-pages.js';
import type { ArgsOf, RecorderContext } from '../context.js';
import type { Entry } from '../step-list.js';
import { holdOf } from './pointer-trail.js';

interface HeldKey {
  /** As a step names it. */
  name: string;
  downAt: number;
  /** The last step when it went down. */
  after: Entry | undefined;
  /** Its `press` step. A modifier has none, since the steps under it name it. */
  entry?: Entry | undefined;
  repeats: number;
  /** Another gesture lies within it. Keys that only overlap, as in quick typing, are presses in turn. */
  surrounds?: boolean;
  /** The app changed the page for this key itself. */
  isAnswered?: boolean;
}

/** Keeps how long each key is down, and which keys stay down around other gestures. */
export class HeldKeys implements PageWatcher {
  readonly #context: RecorderContext;
  /** By code, in the order in which they went down. */
  readonly #held = new Map<string, HeldKey>();
  #released: HeldKey | undefined;

  constructor(context: RecorderContext) {
    this.#context = context;
  }

  document(window: AppWindow, signal: AbortSignal): void {
    const context = this.#context;
    const surround = (): void => {
      for (const held of this.#held.values()) {
        held.surrounds = true;
        if (!isModifier(held.name)) held.entry ??= context.add('press', { key: held.name });
      }
    };
    context.listen(window, 'keydown', (event) => this.#modifierDown(event), signal);
    context.listen(window, 'keyup', (event) => this.#up(event), signal);
    context.listen(window, ['pointerdown', 'wheel'], surround, signal);
    // The release goes to another window.
    window.addEventListener('blur', () => window.document.hasFocus() || this.#held.clear(), { signal });
  }

  mutations(): void {
    const { type, code } = (this.#context.eventInTask ?? {}) as Partial<KeyboardEvent>;
    const held = type === 'keyup' ? this.#released : this.#held.get(code ?? '');
    if (!held || !isModifier(held.name) || held.isAnswered) return;
    held.isAnswered = true;
    if (held === this.#released) this.#addModifier(held);
  }

  /** Without `entry`, for a key that the browser's own widget takes. It gets a step only if it stays down for a gesture. */
  pressed({ code }: KeyboardEvent, name: string, entry?: Entry): void {
    this.#held.set(code, { name, downAt: performance.now(), after: entry, entry, repeats: 0 });
  }

  /** True if this repeats a key that has its step already. */
  repeated({ code, repeat }: KeyboardEvent): boolean {
    const held = repeat ? this.#held.get(code) : undefined;
    if (!held?.entry || held.entry !== this.#context.lastAction) return false;
    held.repeats++;
    this.#reviseHold(held, held.entry);
    return true;
  }

  #modifierDown({ key, code, repeat }: KeyboardEvent): void {
    const [name] = isModifier(key) && !repeat ? modifierNames(modifierFlags([key])) : [];
    if (name) this.#held.set(code, { name, downAt: performance.now(), after: this.#context.stepList.last, repeats: 0 });
  }

  #up({ code }: KeyboardEvent): void {
    const held = (this.#released = this.#held.get(code));
    if (!held) return;
    for (const earlier of this.#held.values()) if (held.entry && earlier.downAt < held.downAt) earlier.surrounds = true;
    this.#held.delete(code);
    const { entry, surrounds, name } = held;
    const context = this.#context;
    if (!entry) return held.isAnswered ? this.#addModifier(held) : undefined;
    if (!context.stepList.has(entry)) return;
    if (!surrounds || entry === context.lastAction) return this.#reviseHold(held, entry);
    const { onPage, target } = entry.step.args as ArgsOf<'press'>;
    context.revise(entry, 'keyDown', { key: name, onPage, target });
    context.add('keyUp', { key: name });
  }

  #reviseHold({ downAt, repeats }: HeldKey, entry: Entry): void {
    const hold = holdOf(performance.now() - downAt);
    const args = entry.step.args as ArgsOf<'press'>;
    if (hold ?? repeats) this.#context.revise(entry, 'press', { ...args, hold, repeats: repeats || undefined });
  }

  /** "Shift-click" is enough for one gesture. For none or several, an app that answers the key itself needs it as it was. */
  #addModifier({ name, after, downAt, surrounds }: HeldKey): void {
    const context = this.#context;
    const { entries } = context.stepList;
    const since = entries.slice(after ? entries.lastIndexOf(after) + 1 : 0);
    if (after && !context.stepList.has(after)) return;
    // Capital letters go on in the step that was last already.
    if (!since.length && !surrounds && (after?.at ?? 0) <= Date.now() - (performance.now() - downAt))
      context.add('press', { key: name, hold: holdOf(performance.now() - downAt) });
    const [first, second] = since.filter(({ step }) => step.args.modifiers ?? step.args.key);
    if (!first || !second) return;
    context.stepList.moveBefore(context.add('keyDown', { key: name }), first);
    context.add('keyUp', { key: name });
  }
}
