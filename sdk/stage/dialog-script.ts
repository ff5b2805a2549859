import { isSameMessage } from '../model/dialog-text.js';
import type { PageEvent } from '../model/run.js';
import type { Dialog, DialogAnswer } from '../model/step.js';
import type { DialogPolicy } from './stage.js';

/** Answers native dialogs as they were answered in the recording. */
export class DialogScript {
  readonly #emit: (event: PageEvent) => void;
  #expected: Dialog[] = [];
  #others: DialogPolicy | undefined;

  constructor(emit: (event: PageEvent) => void) {
    this.#emit = emit;
  }

  expect(dialogs: readonly Dialog[], others?: DialogPolicy): void {
    this.#expected = [...dialogs];
    this.#others = others;
  }

  get holds(): boolean {
    return this.#others === 'hold' && !this.#expected.length;
  }

  get staysOnPage(): boolean {
    return this.#expected[0]?.type === 'beforeunload';
  }

  /** A yes to one question is no yes to another, so a `confirm` with other words is dismissed. */
  answer({ type, message }: Pick<Dialog, 'type' | 'message'>, given?: DialogAnswer): Dialog {
    const others = given ?? (this.#others === 'hold' ? { accept: type === 'alert' } : this.#others);
    const [next = others && { type, message, ...others }] = this.#expected;
    const expected = next?.type === type && isSameMessage(next.message, message);
    const dialog = expected ? { ...next, message } : { type, message, accept: type === 'alert' };
    if (expected) this.#expected.shift();
    // The text may be a secret.
    this.#emit({ type: 'dialog', dialog: { type, message, accept: dialog.accept }, expected });
    return dialog;
  }
}
