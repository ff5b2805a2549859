import { windowOf } from '../../dom/composed.js';
import { microtasks } from '../../runtime/clock.js';
import { clipboardEvent, edit } from './editing.js';
import { focusedIn } from './focus.js';
import { performKeyDown, performKeyUp } from './key-defaults.js';
import { isCharacter, isModifier, keyFor, onThisSystem, type Key } from '../../model/keys.js';

/** Simulated keys, sent to whatever has the focus in the page that `top` returns. */
export class Keyboard {
  readonly #top: () => Document | undefined;
  /** The keys that are down, each with the element that acted on it. */
  readonly #down = new Map<string, Element | undefined>();

  constructor(top: () => Document | undefined) {
    this.#top = top;
  }

  /** Undefined once a key has taken the page away. */
  get #focused(): Element | undefined {
    const top = this.#top();
    return top?.documentElement ? focusedIn(top) : undefined;
  }

  /** False if the app cancelled the event. */
  async #send(type: 'keydown' | 'keypress' | 'keyup', key: Key & { repeat?: boolean }): Promise<boolean> {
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

  get modifiers(): string[] {
    return [...this.#down.keys()].filter(isModifier);
  }

  isDown(name: string): boolean {
    return this.#down.has(onThisSystem(name));
  }

  async down(given: string): Promise<void> {
    const name = onThisSystem(given);
    const repeat = this.#down.has(name);
    this.#down.set(name, undefined);
    const key = { ...keyFor(name, this.modifiers), repeat };
    const writes = (isCharacter(key.key) || key.key === 'Enter') && !key.ctrlKey && !key.metaKey && !key.altKey;
    const allowed = (await this.#send('keydown', key)) && (!writes || (await this.#send('keypress', key)));
    const [element, top] = [this.#focused, this.#top()];
    if (!allowed || !element || !top) return;
    this.#down.set(name, element);
    performKeyDown(element, key, top);
    await microtasks();
  }

  async up(given: string): Promise<void> {
    const name = onThisSystem(given);
    const element = this.#down.get(name);
    this.#down.delete(name);
    const key = keyFor(name, this.modifiers);
    if ((await this.#send('keyup', key)) && element && element === this.#focused) performKeyUp(element, key);
  }

  async press(key: string): Promise<void> {
    await this.down(key);
    await this.up(key);
  }

  /** A line break is written, not pressed: in many fields the Enter key sends the text off. */
  async typeCharacter(character: string): Promise<void> {
    if (/[\n\r\t]/.test(character)) this.insert(character);
    else await this.press(character);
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
