import { windowOf } from '../../dom/composed.js';
import { microtasks } from '../../runtime/clock.js';
import { clipboardEvent, edit } from './editing.js';
import { focusedIn } from './focus.js';
import { performKeyDown, performKeyUp } from './key-defaults.js';
import { isCharacter, keyFor, onThisSystem, splitChord, type Key } from '../../model/keys.js';

/** Simulated keys, sent to whatever has the focus in the page that `top` returns. */
export class Keyboard {
  readonly #top: () => Document | undefined;

  constructor(top: () => Document | undefined) {
    this.#top = top;
  }

  /** Undefined once a key has taken the page away. */
  get #focused(): Element | undefined {
    const top = this.#top();
    return top?.documentElement ? focusedIn(top) : undefined;
  }

  /** False if the app cancelled the event. */
  async #send(type: 'keydown' | 'keypress' | 'keyup', key: Key): Promise<boolean> {
    const element = this.#focused;
    if (!element) return false;
    const view = windowOf(element);
    const charCode = type !== 'keypress' ? 0 : key.key === 'Enter' ? 13 : (key.key.codePointAt(0) ?? 0);
    const keyCode = charCode || key.keyCode;
    const init = { ...key, keyCode, which: keyCode, charCode, view, bubbles: true, cancelable: true, composed: true };
    const allowed = element.dispatchEvent(new view.KeyboardEvent(type, init));
    await microtasks();
    return allowed;
  }

  async #strike(key: Key): Promise<void> {
    const writes = (isCharacter(key.key) || key.key === 'Enter') && !key.ctrlKey && !key.metaKey && !key.altKey;
    const allowed = (await this.#send('keydown', key)) && (!writes || (await this.#send('keypress', key)));
    const [element, top] = [this.#focused, this.#top()];
    if (allowed && element && top) performKeyDown(element, key, top);
    await microtasks();
    if ((await this.#send('keyup', key)) && allowed && element && element === this.#focused) performKeyUp(element, key);
  }

  async press(chord: string): Promise<void> {
    const { modifiers, key } = splitChord(chord);
    const held = modifiers.map(onThisSystem);
    for (const [index, name] of held.entries()) await this.#send('keydown', keyFor(name, held.slice(0, index + 1)));
    await this.#strike(keyFor(key, held));
    for (const [index, name] of [...held.entries()].reverse())
      await this.#send('keyup', keyFor(name, held.slice(0, index)));
  }

  /** A line break is written, not pressed: in many fields the Enter key sends the text off. */
  async typeCharacter(character: string): Promise<void> {
    if (/[\n\r\t]/.test(character)) this.insert(character);
    else await this.#strike(keyFor(character));
  }

  insert(text: string): void {
    const element = this.#focused;
    if (element) edit(element, 'insertText', text);
  }

  paste(text: string): void {
    const element = this.#focused;
    const clipboard = element && clipboardEvent(element, 'paste', text);
    // An editor may have moved the focus to a field of its own to receive the text.
    if (clipboard) edit(this.#focused ?? element, 'insertFromPaste', text, clipboard);
  }
}
