import type { PageEvent } from '../model/run.js';
import type { Dialog } from '../model/step.js';
import type { DialogAnswer, DialogPolicy } from './stage.js';

/** Numbers and ids in a question vary from run to run; its words do not. */
const wordsOf = (message: string): string =>
  message
    .replace(/\S*\d\S*/g, '')
    .replace(/\s+/g, ' ')
    .trim();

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

  /** A yes to one question is no yes to another, so a `confirm` with other words is dismissed. An empty message fits any. */
  answer({ type, message }: Pick<Dialog, 'type' | 'message'>, given?: DialogAnswer): Dialog {
    const others = given ?? (this.#others === 'hold' ? { accept: type === 'alert' } : this.#others);
    const [next = others && { type, message, ...others }] = this.#expected;
    const sameQuestion = type === 'alert' || next?.message === '' || wordsOf(next?.message ?? '') === wordsOf(message);
    const expected = next?.type === type && sameQuestion;
    const dialog = expected ? { ...next, message } : { type, message, accept: type === 'alert' };
    if (expected) this.#expected.shift();
    // The text may be a secret.
    this.#emit({ type: 'dialog', dialog: { type, message, accept: dialog.accept }, expected });
    return dialog;
  }
}
