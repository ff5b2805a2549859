import { deepActiveElement, lineage } from '../../dom/composed.js';
import { isTextField } from '../../dom/fields.js';
import { patch } from '../../dom/patch.js';
import { isAddingOwnListeners } from '../listeners.js';

const TYPING_EVENTS = [
  'keydown',
  'keypress',
  'keyup',
  'beforeinput',
  'input',
  'textInput',
  'select',
  'selectionchange',
];

/** Knows where the app listens to typing. Where nothing does, it cannot tell keys from text that comes at once. */
export class KeyListeners {
  readonly #listening = new WeakSet<object>();
  readonly #fromTheStart = !document.scripts.length;

  constructor(signal: AbortSignal) {
    const listening = this.#listening;
    patch(
      EventTarget.prototype,
      'addEventListener',
      (add) =>
        function (this: EventTarget | undefined, type, listener, options) {
          if (TYPING_EVENTS.includes(type) && !isAddingOwnListeners()) listening.add(this ?? window);
          add.call(this ?? window, type, listener, options);
        },
      signal,
    );
  }

  /** False unless the focus is in a plain field of this page that surely has no listener. */
  get isFocusUnheard(): boolean {
    const field = deepActiveElement(document);
    // A number field drops other keys one by one.
    if (!this.#fromTheStart || !field || !isTextField(field) || field.type === 'number') return false;
    const path: object[] = [...lineage(field).flatMap((node) => [node, node.getRootNode()]), window];
    return !path.some(
      (node) => this.#listening.has(node) || TYPING_EVENTS.some((type) => Reflect.get(node, `on${type}`)),
    );
  }
}
